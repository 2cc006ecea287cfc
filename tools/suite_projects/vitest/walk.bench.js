import { bench } from 'vitest';
import { edited, steady } from 'walk';

bench('edited', () => void (globalThis.kept = edited()));
bench('steady', () => void (globalThis.kept = steady()));
