// MathJax without a browser. gui/stage/typesetter.py runs it in QuickJS, and calls `typeset`.

import { MathJaxNewcmFont } from "@mathjax/mathjax-newcm-font/js/svg.js";
import { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
import { STATE } from "@mathjax/src/js/core/MathItem.js";
import { TEXCLASS } from "@mathjax/src/js/core/MmlTree/MmlNode.js";
import { SerializedMmlVisitor } from "@mathjax/src/js/core/MmlTree/SerializedMmlVisitor.js";
import { RegisterHTMLHandler } from "@mathjax/src/js/handlers/html.js";
import { TeX } from "@mathjax/src/js/input/tex.js";
import TexError from "@mathjax/src/js/input/tex/TexError.js";
import { mathjax } from "@mathjax/src/js/mathjax.js";
import { H, V } from "@mathjax/src/js/output/common/Direction.js";
import { SVG } from "@mathjax/src/js/output/svg.js";
import { TEX_OPTIONS } from "./packages.js";
import { doubleRules } from "./tables.js";

// A formula with one of these could change how later ones are read, so it gets its own reader.
const DEFINING = /\\(def|let|(re)?new|provide|Declare|mathtoolsset|usetagform|colorlet)/;
const BOLD_ZERO = 0x1d7ce;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

// Under a time limit QuickJS cannot call Python. So the answer says what is lacking, and Python
// asks again with it: a range of the font, or the widths of words that the font does not have.
let lackingRange, widths, unmeasured;

class Font extends MathJaxNewcmFont {
  loadDynamicFileSync(range) {
    if (!range.promise) {
      lackingRange = range;
      throw new Error(`The font's range ${range.file} is not loaded`);
    }
  }
}

class Output extends SVG {
  measureText(words) {
    if (!widths.has(words)) unmeasured.add(words);
    return { w: widths.get(words) ?? 0, h: 0.75, d: 0.2 };
  }
}

const adaptor = liteAdaptor();
RegisterHTMLHandler(adaptor);
mathjax.asyncIsSynchronous = true;
const font = new Font();
// With thicker rules, the root of anything in brackets would take a sign half as tall again.
Object.assign(font.params, { rule_thickness: 0.044, surd_height: 0.044 });
const output = new Output({ fontData: font, fontCache: "none", linebreaks: { inline: false } });

function newReader() {
  const formatError = (_, error) => {
    throw error;
  };
  const input = new TeX({ ...TEX_OPTIONS, formatError });
  input.postFilters.add(({ data }) => data.root.walkTree(adjust));
  return mathjax.document("", { InputJax: input, OutputJax: output });
}

// Where MathJax would differ from LaTeX.
function adjust(node) {
  const variant = node.attributes?.get("mathvariant") ?? "";
  if (node.isKind("mfrac")) {
    // Without a class, a fraction has no space before \ln.
    node.texClass ??= TEXCLASS.ORD;
  } else if (node.isKind("mtable") && node.attributes.get("data-doubled")) {
    doubleRules(node);
  } else if (node.isKind("mtext")) {
    const words = node.getText();
    // Hebrew and Arabic would go letter by letter from the left.
    if (RIGHT_TO_LEFT.test(words)) node.attributes.set("fontfamily", "stage");
    if (words.includes("--") && variant !== "monospace") {
      node.childNodes[0].setText(words.replaceAll("---", "—").replaceAll("--", "–"));
    }
    // The font's bold italics have no digits, and those that it falls back on are not bold.
    if (variant === "bold-italic") {
      const bold = (digit) => String.fromCodePoint(BOLD_ZERO + Number(digit));
      node.childNodes[0].setText(node.getText().replace(/\d/g, bold));
    }
  } else if (node.isKind("mo") && variant === "bold" && node.attributes.get("largeop")) {
    // Nor has it a bold sum or integral.
    node.attributes.set("data-thickened", true);
  } else if (node.isKind("mi") && node.getText() === "ℓ" && variant.startsWith("bold")) {
    // The font has no bold ℓ, which is the usual name of a vector of losses.
    node.attributes.set("data-thickened", true);
  }
}

function asLists(node) {
  if (node.kind === "#text") return node.value;
  const { "data-latex": _, ...attributes } = node.attributes;
  return [node.kind, attributes, node.children.map(asLists)];
}

const plainReader = newReader();

globalThis.typeset = ({ tex, display, measured, range, mathml }) => {
  if (range) {
    new Function("MathJaxNewcmFont", "H", "V", range)(MathJaxNewcmFont, H, V);
    lackingRange.setup(font);
    lackingRange.promise = Promise.resolve();
  }
  [lackingRange, widths, unmeasured] = [null, new Map(Object.entries(measured)), new Set()];
  try {
    const reader = DEFINING.test(tex) ? newReader() : plainReader;
    if (mathml) {
      const root = reader.convert(tex, { display, end: STATE.COMPILED });
      return { made: new SerializedMmlVisitor().visitTree(root) };
    }
    const [svg] = reader.convert(tex, { display }).children;
    return unmeasured.size ? { unmeasured: [...unmeasured] } : { made: asLists(svg) };
  } catch (error) {
    if (lackingRange) return { range: lackingRange.file };
    if (error instanceof TexError) return { error: error.id, message: error.message };
    if (/call stack/.test(error?.message)) return { error: "TooDeep" };
    // QuickJS throws null when it has no memory left for an error.
    throw error ?? "out of memory";
  }
};
