// Where everything stands, in pixels. The river widens toward the viewer, and the boat plies the near water.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {ReturnType<typeof lay>} Layout */
/**
 * @typedef {{places: number, figures: number, berths: number, together: number, caption: number}} Counts
 * So many figures belong `together` in a row, and each needs a `caption` of so many pixels.
 */

const SMALLEST = 26;
const LARGEST = 84;
const SMALLEST_NAMED = 36;

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** The grid with the largest cells, with room for names if it can. @param {Counts} counts @param {number} width @param {number} height */
function bestGrid({ figures: count, together, caption }, width, height) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / columns);
    const withName = Math.min(width / columns, height / rows - caption, LARGEST);
    const named = withName >= SMALLEST_NAMED && width / columns >= 44;
    const size = named ? withName : Math.min(width / columns, height / rows, LARGEST);
    const score = (size + (named ? 30 : 0)) * (columns % together ? 0.65 : 1) - (columns * rows - count) / 9;
    return { columns, rows, size, named, score };
  });
  return grids.reduce((best, grid) => (grid.score >= best.score ? grid : best));
}

/**
 * @param {{width: number, height: number}} stage It is made taller if the figures need that.
 * @param {Counts} counts
 */
export function lay({ width, height: wanted }, counts) {
  const { places, figures, berths, caption } = counts;
  const channel = places === 2 ? Math.max(68, width * 0.3) : clamp(36, width * 0.2 - 44, 900 / places ** 2);
  const margin = clamp(4, width * 0.04 - 10, 20);
  const across = (width - 2 * margin - channel * (places - 1)) / places;
  const horizon = clamp(62, wanted * 0.21, 130);
  const top = horizon + 30;

  const longest = clamp(112, width * (places === 2 ? 0.4 : 0.24), 330);
  const abreast = Math.min(berths, Math.floor(longest / 33));
  const tiers = Math.ceil(berths / abreast);
  const lane = clamp(92, wanted * 0.28, 150) + (tiers - 1) * 28;

  let depth = Math.max(wanted - top - lane, 60);
  const upright = width < wanted * 1.3;
  const cramped = (/** @type {{size: number, named: boolean}} */ grid) =>
    grid.size < SMALLEST || (!grid.named && upright && figures <= 12 && depth < 210);
  while (cramped(bestGrid(counts, across, depth))) depth += 4;
  const { columns, rows, size, named } = bestGrid(counts, across, depth);
  const height = top + depth + lane;
  const pitch = {
    x: Math.min(across / columns, Math.max(size * 1.25, named ? 72 : 0)),
    y: Math.min(depth / rows, size * 1.15 + (named ? caption : 0)),
  };
  const lands = Array.from({ length: places }, (_, place) => {
    const left = margin + place * (across + channel);
    return { left, right: left + across, middle: left + across / 2 };
  });

  const seated = clamp(30, Math.min((longest * 0.82) / abreast, size), lane * 0.5);
  const boat = { width: Math.max(abreast, 1.6) * seated * 0.94 + seated * 0.85, size: seated };
  const waterline = height - clamp(30, wanted * 0.1, 56);
  const shore = clamp(12, (width - 330) * (places === 2 ? 0.32 : 0.14), across * 0.7);
  const mooring = shore + clamp(12, width * 0.04, 40) + boat.width / 2;

  /** @param {number} place @returns {Point} */
  function dock(place) {
    const x = place === 0 ? mooring : place === places - 1 ? width - mooring : lands[place].middle;
    return { x, y: waterline };
  }

  /** Each figure has the same spot at every place, so nobody shifts when others leave. @param {number} place @param {number} index */
  function spot(place, index) {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, figures - row * columns);
    return {
      x: lands[place].middle + ((index % columns) - (inRow - 1) / 2) * pitch.x,
      y: top + depth / 2 + (row - (rows - 1) / 2) * pitch.y - (named ? 20 - caption : 0),
    };
  }

  /** @param {number} place @param {number} index */
  function seat(place, index) {
    const along = ((index % abreast) - (abreast - 1) / 2) * seated * 0.94;
    return { x: dock(place).x + along, y: waterline - seated * 0.47 - Math.floor(index / abreast) * 28 };
  }

  const bottom = top + depth;
  return {
    width,
    height,
    horizon,
    top,
    bottom,
    waterline,
    shore,
    lands,
    size,
    named,
    pitch,
    boat,
    dock,
    spot,
    seat,
  };
}
