/** A keyword and its arguments, or one brace. */
export interface Statement {
  words: string[];
  line: number;
}

/** A shader as it was written: any shader, and not only a sky. */
export interface ShaderText {
  name: string;
  line: number;
  /** What stands between its outer braces. */
  body: Statement[];
  isClosed: boolean;
}

const anyOf = (patterns: RegExp[], flags: string): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const LINE_COMMENT = /\/\/[^\n]*/;
/** An unclosed one runs to the end of the file. */
const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|$)/;
const QUOTED = /"[^"\n]*"?/;
/** It ends at a space or a quote, or where a comment touches it. */
const WORD = /(?:[^\s"/]|\/(?![/*]))[^\s"]*?(?=\/[/*]|[\s"]|$)/;
const TOKEN = anyOf([LINE_COMMENT, BLOCK_COMMENT, /\n/, QUOTED, WORD], "g");

const SHADER_KEYWORD = /^(skyparms(2|sides)?|surfaceparm|q3map_sun(ext)?)$/;
const STAGE_KEYWORD =
  /^((clamp|anim)?map|blendfunc|tcmod|rgbgen|alphagen|alphafunc|depthwrite|detail)$/;
/** The engines read word by word, so these begin a new statement even in the middle of a line. */
const KEYWORD = anyOf([SHADER_KEYWORD, STAGE_KEYWORD], "i");

function* statementsOf(text: string): Generator<Statement> {
  let line = 1;
  let words: string[] = [];
  function* flush(): Generator<Statement> {
    if (words.length > 0) {
      yield { words, line };
    }
    words = [];
  }
  function* braces(marks: string): Generator<Statement> {
    for (const mark of marks) {
      yield* flush();
      yield { words: [mark], line };
    }
  }
  for (const [token] of text.replace(/\r\n?/g, "\n").matchAll(TOKEN)) {
    if (token === "\n" || token.startsWith("//") || token.startsWith("/*")) {
      const breaks = token.split("\n").length - 1;
      if (breaks > 0) {
        yield* flush();
      }
      line += breaks;
    } else if (token[0] === '"') {
      words.push(token.replaceAll('"', ""));
    } else {
      // Braces may touch a word on either side.
      let from = 0;
      let to = token.length;
      while (from < to && "{}".includes(token[from])) {
        from++;
      }
      while (from < to && "{}".includes(token[to - 1])) {
        to--;
      }
      const word = token.slice(from, to);
      if (from > 0) {
        yield* braces(token.slice(0, from));
      }
      if (words.length > 0 && KEYWORD.test(word) && KEYWORD.test(words[0])) {
        yield* flush();
      }
      if (word) {
        words.push(word);
      }
      if (to < token.length) {
        yield* braces(token.slice(to));
      }
    }
  }
  yield* flush();
}

/** Every shader of a script, in order. A stray brace between shaders is passed over. */
export function splitShaders(text: string): ShaderText[] {
  const shaders: ShaderText[] = [];
  let title: Statement | undefined;
  let depth = 0;
  for (const statement of statementsOf(text)) {
    const [word] = statement.words;
    const open = shaders[shaders.length - 1];
    if (depth === 0 && word === "{") {
      shaders.push({
        name: title?.words.at(-1) ?? "",
        line: (title ?? statement).line,
        body: [],
        isClosed: false,
      });
    } else if (depth === 1 && word === "}") {
      open.isClosed = true;
    } else if (depth > 0) {
      open.body.push(statement);
    }
    title = depth === 0 && word !== "{" && word !== "}" ? statement : undefined;
    if (word === "{") {
      depth++;
    } else if (word === "}" && depth > 0) {
      depth--;
    }
  }
  return shaders;
}

/** A number as C reads one: what does not begin like a number is 0. */
export function numberOf(word: string | undefined): number {
  const value = Number.parseFloat(word ?? "");
  // The bound refuses NaN and what would overflow a float, and adding 0 turns -0 into 0.
  return Math.abs(value) < 1e30 ? value + 0 : 0;
}

/** The first `count` words as numbers. One that is absent is 0. */
export const numbersOf = (words: readonly string[], count: number): number[] =>
  Array.from({ length: count }, (_, i) => numberOf(words[i]));
