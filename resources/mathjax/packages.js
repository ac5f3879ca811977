// The LaTeX that formulas may use: MathJax's packages, and the common commands that they lack.
// Its packages that load files or write HTML are left out.

import "@mathjax/src/js/input/tex/ams/AmsConfiguration.js";
import "@mathjax/src/js/input/tex/amscd/AmsCdConfiguration.js";
import BaseMethods from "@mathjax/src/js/input/tex/base/BaseMethods.js";
import "@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js";
import "@mathjax/src/js/input/tex/braket/BraketConfiguration.js";
import "@mathjax/src/js/input/tex/cancel/CancelConfiguration.js";
import "@mathjax/src/js/input/tex/centernot/CenternotConfiguration.js";
import "@mathjax/src/js/input/tex/color/ColorConfiguration.js";
import { Configuration } from "@mathjax/src/js/input/tex/Configuration.js";
import "@mathjax/src/js/input/tex/enclose/EncloseConfiguration.js";
import "@mathjax/src/js/input/tex/extpfeil/ExtpfeilConfiguration.js";
import "@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js";
import "@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js";
import { MathtoolsMethods } from "@mathjax/src/js/input/tex/mathtools/MathtoolsMethods.js";
import "@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js";
import NewcommandMethods from "@mathjax/src/js/input/tex/newcommand/NewcommandMethods.js";
import { NewcommandUtil } from "@mathjax/src/js/input/tex/newcommand/NewcommandUtil.js";
import ParseMethods from "@mathjax/src/js/input/tex/ParseMethods.js";
import { ParseUtil } from "@mathjax/src/js/input/tex/ParseUtil.js";
import TexError from "@mathjax/src/js/input/tex/TexError.js";
import "@mathjax/src/js/input/tex/textcomp/TextcompConfiguration.js";
import "@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js";
import { TextMacrosMethods } from "@mathjax/src/js/input/tex/textmacros/TextMacrosMethods.js";
import { CommandMap, DelimiterMap } from "@mathjax/src/js/input/tex/TokenMap.js";
import "@mathjax/src/js/input/tex/units/UnitsConfiguration.js";
import "@mathjax/src/js/input/tex/upgreek/UpgreekConfiguration.js";
import "@mathjax/src/js/input/tex/verb/VerbConfiguration.js";
import { BEAMER } from "./beamer.js";
import { COLOUR_COMMANDS, Colours } from "./colours.js";
import { horizontalRule } from "./tables.js";

const tex = String.raw;
// A command that is written in TeX. Its parameters are how many arguments, and the first's default.
const macro = (body, ...parameters) => [BaseMethods.Macro, body, ...parameters];
const refused = (cause) => (_, name) => {
  throw new TexError("Refused", `${name} ${cause}`);
};

// The star only keeps a space at the break of a line or a page.
const starred = (method) => (parser, name) => {
  parser.GetStar();
  method(parser, name);
};

// MathJax takes no macro after \left or \big, so one that stands for a bracket is made its alias.
const definition = (define) => (parser, name) => {
  parser.GetStar(); // It only forbids paragraphs in the arguments.
  const rest = parser.string.slice(parser.i);
  const [whole, alias, body] = /^\s*\{?(\\[a-zA-Z]+)\}?\s*\{(\\[a-zA-Z]+|\\[{}|])\}/.exec(rest) ?? [];
  if (!whole || !parser.lookup("delimiter", body)) return define(parser, name);
  parser.string = tex`\let${alias}${body} ${rest.slice(whole.length)}`;
  parser.i = 0;
};

// The stage sets each row by itself, so a tag follows its row and does not go to a margin.
function tag(parser, name) {
  const [open, close] = parser.GetStar() ? ["", ""] : "()";
  const label = tex`\qquad\text{${open}${parser.GetArgument(name)}${close}}`;
  parser.string = parser.string.slice(parser.i).replace(/\\\\|\\end\b|$/, (end) => label + end);
  parser.i = 0;
}

// As in mathtools, the starred form closes with its brackets, so that a script goes to their top.
function pairedDelimiters(parser, name, open, close) {
  if (!parser.GetStar()) return MathtoolsMethods.PairedDelimiters(parser, name, open, close);
  const inner = parser.GetArgument(name).replaceAll(tex`\delimsize`, tex`\middle`);
  const pair = tex`\mathopen{}\mathclose{\left${open} ${inner} \right${close}}`;
  parser.string = pair + parser.string.slice(parser.i);
  parser.i = 0;
  ParseUtil.checkMaxMacros(parser);
}

function declarePairedDelimiter(parser, name) {
  const command = NewcommandUtil.GetCsNameArgument(parser, name);
  const brackets = [parser.GetArgument(name), parser.GetArgument(name)];
  NewcommandUtil.addMacro(parser, command, pairedDelimiters, brackets);
  parser.Push(parser.itemFactory.create("null"));
}

// Unlike MathJax's, it leaves its parts in the font of mathematics, as LaTeX's does.
const niceFraction = tex`{}^{#1{#2}}\mkern-2mu/\mkern-1mu{}_{\raise0.15em{\scriptstyle#1{#3}}}`;

function scaleBox(parser, name) {
  const factor = Number(parser.GetArgument(name));
  if (!(factor > 0) || parser.GetBrackets(name)) refused("takes one positive factor")(parser, name);
  const parts = ParseUtil.internalMath(parser, parser.GetArgument(name));
  parser.Push(parser.create("node", "mstyle", parts, { mathsize: `${100 * factor}%` }));
}

function smallCapitals(parser, name) {
  const words = parser.GetArgument(name).replace(/\\[a-zA-Z]+|\$.*?\$|\p{Ll}+/gu, (found) =>
    /^[\\$]/.test(found) ? found : tex`{\footnotesize ${found.toUpperCase()}}`,
  );
  BaseMethods.Macro(parser, name, tex`\textrm{${words}}`);
}

// As in {\sc words}.
function restInSmallCapitals(parser) {
  const rest = parser.string.slice(parser.i);
  parser.string = rest.replace(/^\s*((?:[^{}]|\{[^{}]*\})*)/, tex`\textsc{$1}`);
  parser.i = 0;
}

// MathJax's own commands for a font forget the font around them. `change` is what differs from it.
const font = (change) => (parser) => {
  parser.saveText();
  const now = parser.stack.env.mathvariant ?? "";
  const was = { sans: /sans/.test(now), bold: /bold/.test(now), italic: /italic|mathit/.test(now) };
  const { sans, bold, italic } = { ...was, ...change(was) };
  const parts = sans
    ? [bold && !italic && "bold", "sans-serif", bold && italic && "bold", italic && "italic"]
    : [bold && "bold", italic && (bold ? "italic" : "-tex-mathit")];
  parser.stack.env.mathvariant = parts.filter(Boolean).join("-") || "normal";
};

// As in \mbox{\boldmath$x$}.
function boldMath(parser) {
  const rest = parser.string.slice(parser.i);
  parser.string = rest.replace(/\$([^$]+)\$/g, (_, inner) => "$\\boldsymbol{" + inner + "}$");
  parser.i = 0;
}

const accent = (mark) => (parser, name) => {
  parser.text += (parser.GetArgument(name) + mark).normalize();
};

// The app has put in the tags that it could find.
function unresolved(parser, name) {
  const cause = tex`needs a \label with a \tag in this text`;
  refused(cause)(parser, `${name}{${parser.GetArgument(name)}}`);
}

// As in \ifmmode first \else second \fi. `chosen` is "$1" or "$2".
const branch = (chosen) => (parser, name) => {
  const rest = parser.string.slice(parser.i);
  const branches = /^((?:(?!\\if(?!f\b)).)*?)(?:\\else\b\s*(.*?))?\\fi\b/s;
  if (!branches.test(rest)) refused(tex`needs its \fi before any other \if`)(parser, name);
  parser.string = rest.replace(branches, `${chosen}\\relax `);
  parser.i = 0;
};

// One letter where there is one, since an accent that is set over an i would leave its dot.
const accentOr = (mark, sign) => (parser, name) => {
  const start = parser.i;
  const letter = (parser.GetArgument(name).trim().replace(/^\\i$/, "i") + mark).normalize();
  if (/^\p{L}$/u.test(letter)) {
    parser.text += letter;
  } else {
    parser.i = start;
    TextMacrosMethods.Accent(parser, name, sign);
  }
};

const operators = (names) =>
  Object.fromEntries(names.split(" ").map((name) => [name, macro(tex`\operatorname{${name}}`)]));

const ANYWHERE = {
  ...BEAMER,
  ensuremath: macro("{#1}", 1),
  label: macro("", 1),
  textsl: macro(tex`\textit{#1}`, 1),
  textmd: macro(tex`\textrm{#1}`, 1),
  textsc: smallCapitals,
  protect: macro(""),
  relax: macro(""),
  xspace: macro(""),
  ref: unresolved,
  eqref: unresolved,
};

new CommandMap("slides", {
  ...ANYWHERE,
  ...COLOUR_COMMANDS,
  def: definition(NewcommandMethods.MacroDef),
  newcommand: definition(NewcommandMethods.NewCommand),
  renewcommand: definition(NewcommandMethods.NewCommand),
  providecommand: definition(NewcommandMethods.NewCommand),
  DeclarePairedDelimiter: declarePairedDelimiter,
  tag,
  ifmmode: branch("$1"),
  qedhere: macro(""),
  displaybreak: macro("", 1, ""),
  allowdisplaybreaks: macro("", 1, ""),
  vspace: starred((parser, name) => parser.GetArgument(name)),
  hspace: starred(BaseMethods.Hskip),
  hline: horizontalRule,
  // The limits keep their room, so they cannot run into their neighbours.
  smashoperator: macro("#2", 2, ""),
  bm: macro(tex`\boldsymbol{#1}`, 1),
  mathbbm: macro(tex`\mathbb{#1}`, 1),
  mathds: macro(tex`\mathbb{#1}`, 1),
  mathpzc: macro(tex`\mathscr{#1}`, 1),
  mathbold: macro(tex`\boldsymbol{#1}`, 1),
  vectorsym: macro(tex`\boldsymbol{#1}`, 1),
  matrixsym: macro(tex`\boldsymbol{#1}`, 1),
  nicefrac: macro(`{${niceFraction}}`, 3, ""),
  sfrac: macro(tex`\nicefrac{#1}{#2}`, 2),
  operatornamewithlimits: macro(tex`\operatorname*`),
  argmax: macro(tex`\operatorname*{arg\,max}`),
  argmin: macro(tex`\operatorname*{arg\,min}`),
  plim: macro(tex`\operatorname*{plim}`),
  ...operators("arcctg arctg ch cosec cotg ctg cth sh tg th"),
  colon: macro(tex`\mkern2mu{:}\mkern6mu`),
  vcentcolon: macro(tex`\mathrel{:}`),
  thickspace: macro(tex`\;`),
  medspace: macro(tex`\:`),
  bold: macro(tex`\mathbf{#1}`, 1),
  underbar: macro(tex`\underline{#1}`, 1),
  widecheck: [BaseMethods.Accent, "02C7", true],
  sout: macro(tex`\enclose{horizontalstrike}{#1}`, 1),
  emph: macro(tex`\textit{#1}`, 1),
  scalebox: scaleBox,
  raisebox: macro(tex`\raise#1{\text{#2}}`, 2),
  mathdollar: macro(tex`\$`),
  slash: macro("/"),
  dag: macro(tex`\dagger`),
  ddag: macro(tex`\ddagger`),
  P: macro(tex`\text{¶}`),
  pounds: macro(tex`\text{£}`),
});

new DelimiterMap("slides-brackets", ParseMethods.delimiter, {
  "\\llbracket": "⟦",
  "\\rrbracket": "⟧",
});

new CommandMap("slides-in-text", {
  ...ANYWHERE,
  ensuremath: macro("$#1$", 1),
  ifmmode: branch("$2"),
  boldmath: boldMath,
  bfseries: font(() => ({ bold: true })),
  itshape: font(() => ({ italic: true })),
  upshape: font(() => ({ italic: false })),
  em: font((was) => ({ italic: !was.italic })),
  sffamily: font(() => ({ sans: true })),
  rmfamily: font(() => ({ sans: false })),
  textbf: macro(tex`{\bfseries #1}`, 1),
  textit: macro(tex`{\itshape #1}`, 1),
  textup: macro(tex`{\upshape #1}`, 1),
  emph: macro(tex`{\em #1}`, 1),
  textsf: macro(tex`{\sffamily #1}`, 1),
  textrm: macro(tex`{\rmfamily #1}`, 1),
  ttfamily: macro(tex`\tt `),
  sc: restInSmallCapitals,
  scshape: restInSmallCapitals,
  normalfont: macro(tex`\rm `),
  dots: macro("…"),
  ss: macro("ß"),
  o: macro("ø"),
  l: macro("ł"),
  '"': accentOr("\u0308", "¨"),
  "'": accentOr("\u0301", "´"),
  "`": accentOr("\u0300", "`"),
  "^": accentOr("\u0302", "^"),
  "~": accentOr("\u0303", "~"),
  "=": accentOr("\u0304", "¯"),
  u: accentOr("\u0306", "˘"),
  v: accentOr("\u030c", "ˇ"),
  H: accent("\u030b"),
  c: accent("\u0327"),
});

Configuration.create("slides", {
  handler: { macro: ["slides", "slides-brackets"], delimiter: ["slides-brackets"] },
  // Before MathJax's packages, and after the lecturer's own macros.
  priority: 2,
  preprocessors: [({ data }) => data.packageData.set("color", { model: new Colours() })],
});
Configuration.create("slides-in-text", {
  parser: "text",
  handler: { macro: ["slides-in-text"] },
  priority: 0,
});

export const TEX_OPTIONS = {
  packages: `base ams amscd boldsymbol braket cancel centernot color enclose extpfeil gensymb
    mathtools newcommand textcomp textmacros units upgreek verb slides`.split(/\s+/),
  textmacros: { packages: ["text-base", "textcomp", "slides-in-text"] },
  maxBuffer: 20_000,
};
