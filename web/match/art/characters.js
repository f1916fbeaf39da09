// Everyone who walks. Each faces right, and stands at the foot of its square.

import { COLOURS, arm, line, moved, oval, patch, rod, shape } from "./shapes.js";
import { hammer, shield, sword } from "./things.js";

const { ink, white, shade, shine, team, skin, steel, iron, wood, leather, straw } = COLOURS;
const { gold, red, green, moss, purple } = COLOURS;

/** @param {string} colour */
function boots(colour = leather) {
  return [shape("M23 50H30V57Q32 58 31 60H22z", colour), shape("M34 50H41V56Q45 57 44 60H34z", colour)];
}

/** @param {string} colour */
function tunic(colour) {
  return [
    shape("M23 34H41L44 53H20z", colour),
    patch("M23.8 35H28L26 52H21.2z", shade),
    shape("M21.2 45H42.8L43.4 49H20.6z", leather),
    patch("M32 45.5H37V48.5H32z", gold),
  ];
}

/**
 * @param {number} x between them
 * @param {number} y
 * @param {string} colour
 */
function eyes(x, y, colour = ink) {
  return patch(oval(x - 4, y, 1.7, 2.5) + oval(x + 4, y, 1.7, 2.5), colour);
}

/**
 * @param {number} x between the eyes
 * @param {number} y
 */
function frown(x, y) {
  return line(`M${x - 7} ${y - 5}l5 2.2M${x + 7} ${y - 5}l-5 2.2`);
}

/**
 * A weapon in the leading hand.
 * @param {SVGElement[]} weapon
 * @param {number} tilt in degrees
 */
function wielding(weapon, tilt = 18) {
  return arm(42, 41, [moved(`translate(48 43) rotate(${tilt})`, weapon), shape(oval(48, 43, 3.6), skin)]);
}

function helmet(isOut = false) {
  return [
    shape("M17 24Q17 9 32 9Q47 9 47 24V29Q47 37 39 37H25Q17 37 17 29z", steel),
    patch("M18 24Q18 14 25 11.5Q21 20 23 36Q18 35 18 29z", shade),
    shape("M26 21H47V29Q47 37 39 37H32Q26 36 26 30z", skin),
    rod("M25 20.5H47", iron, 2),
    line("M35 13Q40 13.5 42 16", white, 2),
    isOut ? line("M31 26l4 4m0 -4l-4 4M39.5 26l4 4m0 -4l-4 4", ink, 1.5) : eyes(37.5, 28),
  ];
}

/** @param {boolean} isOut */
function plumedHead(isOut) {
  return [shape("M34 10Q34 1 23 2Q13 3 10 15Q16 10 20 13Q26 8 34 10z", team), ...helmet(isOut)];
}

/** @param {boolean} isOut */
function hornedHead(isOut) {
  return [
    shape("M40 12Q49 11 49 2Q57 12 46 20z", white),
    ...helmet(isOut),
    shape("M23 13Q14 12 14 2Q6 14 19 21Q24 19 23 13z", white),
    shape("M26 31Q31 34 37 32.5Q43 34 47 31Q47 42 37 43Q27 42 26 31z", "#d9622b"),
    line("M34.5 36H40"),
  ];
}

/**
 * A hero in a cape.
 * @param {string} stance `heavy` and `guard` change what it holds, and `down` knocks it out
 * @param {boolean} isHorned
 */
export function champion(stance, isHorned) {
  const cape = "M24 34Q13 42 10 56Q18 53 27 56z";
  const body = [shape(cape, team), patch(cape, shade), ...boots(), ...tunic(team)];
  const head = (isHorned ? hornedHead : plumedHead)(stance === "down");
  if (stance === "down") return [...body, ...head, shape(oval(43, 44, 3.6), skin)];
  if (stance === "guard") {
    return [...body, ...head, arm(42, 41, [moved("translate(47 43) scale(1.3)", shield())])];
  }
  if (stance === "heavy") return [...body, ...head, wielding(hammer(), 28), shape(oval(22, 44, 3.6), skin)];
  const held = wielding(sword(), stance === "strike" ? 58 : 18);
  return [...body, ...head, held, moved("translate(21 45) scale(.85)", shield())];
}

/** @param {string} colour */
function bowman(colour) {
  return [
    line("M17 31L12 22M20 30L17 20", straw, 2.4),
    shape("M13 32L21 29L27 47L20 50z", leather),
    ...boots(),
    ...tunic(colour),
    shape("M12 11Q22 7 32 9Q47 10 47 26Q47 38 33 38Q18 38 18 25Q18 17 12 11z", colour),
    patch("M15 11.3Q24 16 24 36Q19 33 19 25Q19 17 15 11.3z", shade),
    shape("M27 25Q29 17 37 17Q45 18 45 27Q44 35 36 35Q27 35 27 25z", skin),
    eyes(37, 27),
    frown(37, 27),
    arm(42, 41, [line("M49 25V58", white, 1.2), rod("M49 25Q64 41 49 58", wood, 2.4), shape(oval(55, 42, 3.3), skin)]),
  ];
}

/** @type {Record<string, () => SVGElement[]>} */
export const CHARACTERS = {
  warrior: () => champion("", false),
  guard: () => [
    ...boots("#4a4463"),
    ...tunic(red),
    shape(oval(33, 26, 13, 11.5), skin),
    shape("M20 20Q20 6 33 6Q46 6 46 20z", iron),
    line("M35 10Q40 11 41 15", steel, 2),
    shape("M14 22Q33 14 52 22Q33 25 14 22z", iron),
    eyes(37, 28),
    shape("M37 32Q31 31 29 36Q35 37 37 34Q40 37 45 35Q43 31 37 32z", leather),
    shape(oval(21, 43, 3.6), skin),
    wielding([rod("M0 14V-26", wood, 2.2), shape("M0 -39L4.5 -28L0 -24L-4.5 -28z", steel)], 12),
  ],
  archer: () => bowman(moss),
  wizard: () => [
    shape("M24 33H41L47 60H16z", purple),
    patch("M24.7 34H28L24 59H17.3z", shade),
    line("M19 55H44", gold, 2),
    shape(oval(33, 27, 11.5, 10), skin),
    shape("M23 30Q29 35 36 32Q41 34 44 30Q45 43 35 50Q24 43 23 30z", white),
    shape("M21 20Q24 12 22 8L14 8Q20 -1 30 2Q39 7 43 20z", purple),
    shape("M13 23Q32 13 51 22Q32 27 13 23z", purple),
    patch("M32 8L33.3 11.2L36.5 12.5L33.3 13.8L32 17L30.7 13.8L27.5 12.5L30.7 11.2z", gold),
    eyes(36.5, 28.5),
    wielding([rod("M0 15V-20", wood, 2.4), patch(oval(0, -24, 9), "#c78bff66"), shape(oval(0, -24, 5), "#7df0ff")], 14),
  ],
  slime: () => [
    shape(
      "M7 54Q6 46 12 39Q16 24 29 21Q30 16 35 15Q34 19 37 21Q50 25 53 40Q59 47 57 54Q56 60 46 59Q32 62 18 59Q8 61 7 54z",
      green,
    ),
    patch("M8 54Q20 57 32 55T56 53Q55 59 46 58Q32 61 18 58Q9 60 8 54z", "#3f8f5588"),
    line("M17 39Q19 30 26 27", shine, 3),
    shape(oval(31, 38, 5) + oval(44, 38, 4.5), white),
    patch(oval(32.5, 38.5, 2.4) + oval(45.3, 38.5, 2.2), ink),
    shape("M31 47Q38 49 45 46Q43 53 37 53Q32 52 31 47z", "#2c5f3d"),
  ],
  ogre: () => [
    shape("M17 49H28V60H14Q14 56 17 55zM35 49H46V55Q50 56 50 60H35z", "#8fa85a"),
    shape("M10 36Q10 19 31 19Q52 19 52 37Q52 52 31 52Q10 52 10 36z", "#a3bd68"),
    patch(oval(34, 40, 12, 8), "#cfdd98"),
    shape("M12 45Q31 51 50 45L48 54L41 52L36 57L29 53L21 56L14 53z", leather),
    rod("M15 29Q7 35 9 44", "#a3bd68", 6),
    shape("M23 14L15 9L20 21zM45 13L53 8L49 20z", "#8fa85a"),
    shape("M21 17Q21 4 35 4Q48 4 48 17Q52 31 35 31Q18 31 21 17z", "#a3bd68"),
    eyes(37, 15.5),
    frown(37, 15.5),
    line("M28 25H45"),
    shape("M28 25L29 19.5L32 25zM41 25L44 19.5L45 25z", white),
    arm(46, 34, [
      moved("translate(52 42) rotate(10)", [
        shape("M-2 6L-6 -22Q0 -33 6 -22L2 6z", wood),
        patch(oval(-1.5, -20, 1.3) + oval(2, -14, 1.3), ink),
      ]),
      shape(oval(52, 41, 5), "#a3bd68"),
    ]),
  ],
  hound: () => [
    shape("M13 40Q3 36 4 23Q10 32 17 33z", "#7b6a8f"),
    shape("M19 47H25L24 60H18zM38 47H44L47 60H40z", "#574a6b"),
    shape("M10 42Q10 31 24 32L38 30L44 46L38 51L39 60H32L30 51H21L16 54L17 60H10z", "#7b6a8f"),
    line("M35 31Q35 42 43 45", red, 3.4),
    arm(38, 36, [
      shape("M43 22L46 11L51 24z", "#574a6b"),
      shape("M33 27L33 11L42 21Q50 20 52 28L61 31Q62 38 56 39L55 44Q34 46 33 27z", "#8f7ea4"),
      patch("M46 38L56 38L55 41.5Q49 42 46 38z", white),
      line("M45 38H57"),
      patch(oval(59.5, 32, 2.4), ink),
      shape("M42 26L49 29Q44 33 42 26z", gold),
    ]),
  ],
  dummy: () => [
    shape("M21 60L24 55H40L43 60z", leather),
    rod("M32 55V40M11 35H53", wood, 3.4),
    shape("M23 29H41Q45 40 41 50L37 48L35 52L31 48L27 52L23 49Q19 40 23 29z", straw),
    patch(oval(32, 39, 7), red),
    patch(oval(32, 39, 4.4), white),
    patch(oval(32, 39, 2), red),
    shape("M28 10L25 3L31 6L34 2L36 6L41 4L37 11z", straw),
    shape(oval(32, 19, 11, 10.5), "#e2c9a0"),
    line("M26 15l4 4m0 -4l-4 4M35 15l4 4m0 -4l-4 4M28 24H37", ink, 1.5),
  ],
  sleeper: () => [
    shape("M4 59V47Q4 43 9 43H27V59z", white),
    shape(oval(18, 42, 11, 10.5), green),
    line("M10.5 41Q13 44 15.5 41M19.5 41Q22 44 24.5 41", ink, 1.6),
    patch(oval(18, 47.5, 1.8), ink),
    shape("M25 60Q23 39 39 37Q58 36 61 60z", purple),
    line("M32 41Q29 50 31 59", shine, 2.4),
    rod("M24 20H31L24 28H31M38 8H49L38 22H49", white, 2.2),
  ],
  captive: () => [
    ...boots(skin),
    shape("M24 35H40L44 55L38 53L33 56L27 53L20 55z", "#f3e9d8"),
    shape("M19 23Q17 9 32 9Q47 9 46 23L48 36H16z", "#e8a33c"),
    shape("M22 22Q31 22 36 16Q39 21 44 22Q46 36 33 36Q21 36 22 22z", skin),
    eyes(34, 27),
    line("M31.5 33Q34 31 36.5 33", ink, 1.4),
    rod("M22 42Q32 46 42 41M21 47Q32 51 43 46", "#c99a52", 2),
    shape("M52 12Q57 19 52 20Q47 19 52 12z", "#8fdcff"),
  ],
  swordsmen: () => [...boots(), ...tunic(team), ...helmet(), wielding(sword()), moved("translate(20 44)", shield())],
  archers: () => bowman(team),
  knights: () => [
    shape("M11 39Q2 40 3 53Q9 50 12 44z", leather),
    shape("M13 48H20L18 60H12zM36 48H43L45 60H38z", white),
    shape("M36 37L42 21L43 13L48 19Q54 20 61 32Q60 38 54 36L49 33L46 46z", white),
    patch(oval(51, 26, 1.6, 2), ink),
    shape("M10 42Q10 35 20 35H39L47 42L46 53L38 50L29 54L19 50L10 53z", team),
    shape("M20 23H32L34 38L31 47H25L25 39H19z", steel),
    shape("M27 7Q25 0 17 2Q13 4 12 10Q18 6 22 9z", team),
    shape("M17 16Q17 6 26 6Q36 6 36 16V24H17z", steel),
    line("M26 16H35", ink, 2.6),
    arm(28, 32, [shape("M22 36L33 27L62 4L37 33z", gold), shape(oval(31, 33, 3.4), iron)]),
  ],
};
