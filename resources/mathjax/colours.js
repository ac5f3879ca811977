// xcolor's colours. MathJax leaves their names to a browser, and knows no mixtures.

import { COLORS } from "@mathjax/src/js/input/tex/color/ColorConstants.js";
import { ColorMethods } from "@mathjax/src/js/input/tex/color/ColorMethods.js";
import { ColorModel } from "@mathjax/src/js/input/tex/color/ColorUtil.js";
import TexError from "@mathjax/src/js/input/tex/TexError.js";
import { includesLast } from "./beamer.js";

const BASIC = {
  red: "#ff0000", green: "#00ff00", blue: "#0000ff", cyan: "#00ffff", magenta: "#ff00ff",
  yellow: "#ffff00", black: "#000000", white: "#ffffff", gray: "#808080", darkgray: "#404040",
  lightgray: "#bfbfbf", brown: "#bf8040", lime: "#bfff00", olive: "#808000", orange: "#ff8000",
  pink: "#ffbfbf", purple: "#bf0040", teal: "#008080", violet: "#800080", structure: "#3333b3",
};

const channels = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
const written = (values) =>
  "#" + values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("");

export class Colours extends ColorModel {
  normalizeColor(model, value) {
    if (model === "HTML" && /^[\da-f]{6}$/i.test(value)) return `#${value}`;
    return model === "named" ? this.getColorByName(value) : super.normalizeColor(model, value);
  }

  // "red!30!blue" is 30% of red in blue. Without a second colour it is white.
  getColorByName(mixture) {
    const [first, ...rest] = mixture.split("!").map((part) => part.trim());
    let colour = this.named(first);
    while (rest.length) {
      const [share, other] = [Number(rest.shift()) / 100, this.named(rest.shift() ?? "white")];
      if (!(share >= 0 && share <= 1)) throw new TexError("Refused", `${mixture} is no mixture`);
      const [one, two] = [channels(colour), channels(other)];
      colour = written(one.map((value, index) => share * value + (1 - share) * two[index]));
    }
    return colour;
  }

  named(name) {
    const colour = this.userColors.get(name) ?? COLORS.get(name) ?? BASIC[name];
    if (typeof colour !== "string") throw new TexError("Refused", `${name} is not a known colour`);
    return colour;
  }
}

// Outside its overlays, a command loses its colour and leaves what follows.
const withOverlays = (method) => (parser, name) => {
  if (includesLast(parser)) return method(parser, name);
  parser.GetBrackets(name);
  parser.GetArgument(name);
};

export const COLOUR_COMMANDS = {
  color: withOverlays(ColorMethods.Color),
  textcolor: withOverlays(ColorMethods.TextColor),
  mathcolor: ColorMethods.TextColor,
  colorlet: (parser, name) => {
    const { model } = parser.configuration.packageData.get("color");
    model.defineColor("named", parser.GetArgument(name), parser.GetArgument(name));
  },
};
