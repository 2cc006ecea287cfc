// EDIT

function walk(steps) {
  let state = 1;
  for (let i = 0; i < steps; ++i) state = (state * 75) % 65537;
  return state;
}

export const edited = () => walk(1000);
export const steady = () => walk(700);
