package trial

// The benchmark that does a quarter more work.
const slowed = -1
