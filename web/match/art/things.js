// Weapons, loot, missiles and marks.

import { COLOURS, line, moved, oval, patch, rod, shape } from "./shapes.js";

const { ink, white, shade, shine, team, steel, iron, wood, leather, gold, red, purple, stone, fire } = COLOURS;

// A weapon points up, and is held at 0,0.

export function sword() {
  return [
    shape("M-3 -5V-25L0 -31L3 -25V-5z", white),
    patch("M0 -28L2.1 -24.5V-6H0z", steel),
    rod("M0 -3V5", leather, 2.4),
    rod("M-5.5 -5H5.5", gold, 2.4),
  ];
}

export function hammer() {
  return [
    rod("M0 6V-22", wood, 2.6),
    shape("M-10 -32H10Q12 -25 10 -18H-10Q-12 -25 -10 -32z", iron),
    patch("M-9.3 -31H9.3L9.9 -27.5H-9.9z", steel),
    shape("M-2.5 -33H2.5V-17H-2.5z", gold),
  ];
}

/** It is held at its middle. */
export function shield() {
  return [
    shape("M-9 -9L0 -11L9 -9V0Q9 8 0 12Q-9 8 -9 0z", steel),
    patch("M-6.2 -6.8L0 -8.2L6.2 -6.8V0Q6.2 6 0 9Q-6.2 6 -6.2 0z", team),
    patch("M0 -5L3.4 0L0 5.5L-3.4 0z", white),
  ];
}

/** @type {Record<string, () => SVGElement[]>} */
export const THINGS = {
  sword: () => [moved("translate(21 46) rotate(42) scale(1.35)", sword())],
  strike: () => [moved("translate(18 47) rotate(45) scale(1.55)", sword())],
  heavy: () => [moved("translate(19 50) rotate(35) scale(1.4)", hammer())],
  guard_shield: () => [moved("translate(32 31) scale(2.2)", shield())],
  potion: () => [
    shape("M27 17H37V27Q47 31 47 42Q47 55 32 55Q17 55 17 42Q17 31 27 27z", "#dff3ff"),
    patch("M19 38Q25 35 32 38T45 38Q48 53.5 32 53.7Q16 53.5 19 38z", "#f2456b"),
    line("M23 42Q23 47 27 49", white, 2.2),
    shape("M28 10H36L35 17H29z", wood),
    rod("M26 18H38", "#dff3ff", 2),
  ],
  exit: () => [
    shape("M5 61V28Q5 3 32 3Q59 3 59 28V61z", stone),
    line("M5 44H13M51 44H59M5 29H13M51 29H59M12 12L18 18M52 12L46 18M27 3.5L28 11M37 3.5L36 11"),
    shape("M13 61V29Q13 11 32 11Q51 11 51 29V61z", "#ffe58a"),
    patch("M20 44V30Q20 18 32 18Q44 18 44 30V44z", "#fffbe3"),
    shape("M21 40H43V47H21z", "#f4cf72"),
    shape("M17 47H47V54H17z", "#dcae5c"),
    shape("M13 54H51V61H13z", "#b98c50"),
  ],
  crate: () => [
    shape("M7 16H57V62H7z", "#b9803f"),
    line("M23 22V56M41 22V56", shade, 1.8),
    shape("M13 52L47 22H51V26L17 56H13z", "#d9a25c"),
    shape("M7 16H57V62H7zM13 22V56H51V22z", "#d9a25c"),
    shape("M7 16L10 9H54L57 16z", "#ecc080"),
  ],
  rubble: () => [
    shape("M19 44L22 27L33 21L44 28L47 45z", stone),
    patch("M24 29L33 24L36 30L27 35z", shine),
    shape("M5 60L7 46L17 38L29 43L32 60z", iron),
    shape("M29 60L31 46L43 38L55 44L59 60z", stone),
    patch("M49 43L54 45L57 59H47z", shade),
    line("M15 46L19 52M40 46L38 52", ink, 1.4),
  ],
  grave: () => [
    shape("M17 56V29Q17 15 32 15Q47 15 47 29V56z", stone),
    patch("M41 19Q46 22 46 29V55H41z", shade),
    line("M31 24V43M24 31H38", ink, 3),
    shape("M10 59Q14 51 32 51Q50 51 54 59z", leather),
  ],
  gold: () => [
    ...[
      [20, 47],
      [20, 40],
      [43, 49],
      [43, 42],
      [43, 35],
      [43, 28],
    ].flatMap(([x, y]) => [shape(`M${x - 12} ${y}v5a12 5 0 0 0 24 0v-5z`, "#e09a1b"), shape(oval(x, y, 12, 5), gold)]),
    shape(oval(24, 26, 11), gold),
    line("M24 21V31", "#c07f10", 3),
  ],
  wood: () =>
    [
      [13, 46],
      [33, 48],
      [22, 30],
    ].flatMap(([x, y]) => [
      shape(`M${x - 3} ${y - 9}l20 -7a9.5 9.5 0 0 1 7 17l-20 8z`, wood),
      shape(oval(x, y, 9.5), "#f0c98b"),
      line(oval(x, y, 4), wood, 1.6),
    ]),
  metal: () =>
    [
      [4, 54],
      [32, 54],
      [18, 37],
    ].flatMap(([x, y]) => [
      shape(`M${x} ${y}l3 -12l5 -7h13l4 7l3 12z`, iron),
      shape(`M${x + 3} ${y - 12}l5 -7h13l4 7z`, "#eef4fc"),
      line(`M${x + 7} ${y - 7}h7`, shine, 2),
    ]),
  arrow: () => [
    rod("M13 32H46", "#f0c98b", 2),
    shape("M44 26.5L57 32L44 37.5z", steel),
    shape("M8 26H17L22 32L17 38H8L12 32z", red),
  ],
  bolt: () => [
    patch(oval(40, 32, 19), "#c78bff55"),
    shape("M41 21Q28 20 14 25L22 29L4 33L22 36L15 41Q30 44 41 43A11 11 0 0 0 41 21z", purple),
    patch(oval(40, 32, 7), "#f3dcff"),
  ],
  bomb: () => [
    line("M38 20Q42 10 49 13", "#f0c98b", 2.6),
    shape(oval(31, 36, 16), "#4a4463"),
    line("M21 33Q22 27 28 25", shine, 2.6),
    shape("M50 5L52 10L57 11L53 15L54 20L49 17L44 19L46 14L43 9L48 10z", fire),
  ],
  rope: () => [rod("M17 40Q32 47 47 39", "#e3bd7a", 2.4), rod("M17 48Q32 54 47 46", "#e3bd7a", 2.4)],
  torch: () => [
    shape("M28 34H36L34 54H30z", leather),
    shape("M26 32H38V38H26z", "#4a4463"),
    shape("M33 7Q35 15 40 20Q45 31 32 32Q20 31 24 21L28 23Q27 13 33 7z", fire),
    patch("M32 19Q40 29 32 30.5Q25 29 32 19z", "#ffe97a"),
  ],
  spark: () => [
    shape("M32 6L37 23L53 14L44 29L60 35L43 39L49 56L34 45L24 59L23 42L5 42L19 31L10 16L27 22z", "#fff3b0"),
  ],
  star: () => [
    shape("M32 5L40.5 22L59 25L45.5 38L49 57L32 48L15 57L18.5 38L5 25L23.5 22z", gold),
    patch("M32 32L57 25.7L44.4 37.7L47.6 55.1L32 47z", "#e09a1b80"),
    line("M25 26L31 15", shine, 2.4),
  ],
  trophy: () => [
    rod("M18 14H8Q8 29 21 30M46 14H56Q56 29 43 30", gold, 2.6),
    shape("M28 36H36L38 50H26z", "#e09a1b"),
    shape("M16 7H48Q49 39 32 40Q15 39 16 7z", gold),
    line("M22 13Q22 25 26 30", white, 2.6),
    shape("M19 49H45V59H19z", leather),
  ],
  skull: () => [
    shape("M9 29Q9 7 32 7Q55 7 55 29Q55 41 45 44V56H19V44Q9 41 9 29z", white),
    patch(`${oval(22.5, 30, 6.5)}${oval(41.5, 30, 6.5)}M32 36L36 43H28z`, ink),
    line("M27.5 49V56M36.5 49V56"),
  ],
  target: () => [
    shape(oval(29, 35, 24), red),
    patch(oval(29, 35, 17), white),
    patch(oval(29, 35, 11), red),
    patch(oval(29, 35, 4.5), white),
    rod("M43 22L56 9", wood, 2),
    shape("M52 13L52 6L57 2L58 7L63 8L59 13z", "#7fb6ff"),
  ],
  pennant: () => [
    shape("M18 12H46V56L32 46L18 56z", "#a8354a"),
    patch("M32 20L39 30L32 40L25 30z", gold),
    rod("M13 11H51", wood, 2.4),
  ],
  flag: () => [shape("M17 11Q27 5 36 11T55 11V35Q45 41 36 35T17 35z", "#7fb6ff"), rod("M16 8V58", wood, 3)],
  bug: () => [
    line("M20 30L9 24M18 40H6M21 49L11 57M44 30L55 24M46 40H58M43 49L53 57M27 14L22 6M37 14L42 6", "#8a7fa6", 3),
    shape(oval(32, 21, 10), "#4a4463"),
    shape(oval(32, 40, 16, 18), red),
    line("M32 22V58"),
    patch(`${oval(25, 36, 3)}${oval(39, 36, 3)}${oval(25, 47, 2.5)}${oval(39, 47, 2.5)}`, ink),
    patch(`${oval(28, 17, 2)}${oval(36, 17, 2)}`, white),
  ],
};
