// What the playground uses. The styles are theme.css and match.css.

export { icon } from "./art/icons.js";
export { picture, pictureName } from "./art/pictures.js";
export { grouped, switchTheme, withCode } from "./dom.js";
export { HandPlay } from "./hand-play.js";
export { Inspector } from "./inspector.js";
export { MatchView } from "./match-view.js";
