// A seeded generator. Each call gives a whole number below `bound`.
export function random(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}
