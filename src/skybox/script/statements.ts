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

/** Comments go first, even when they touch a word. An unclosed one runs to the end. */
const PIECE =
  /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|\n|"[^"\n]*"?|(?:[^\s"/]|\/(?![/*]))[^\s"]*?(?=\/[/*]|[\s"]|$)/g;
/** The engines read word by word, so these begin a new statement even in the middle of a line. */
const KEYWORD =
  /^(skyparms(2|sides)?|surfaceparm|q3map_sun(ext)?|(clamp|anim)?map|blendfunc|tcmod|rgbgen|alphagen|alphafunc|depthwrite|detail)$/i;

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
      yield* [...flush(), { words: [mark], line }];
    }
  }
  for (const [piece] of text.replace(/\r\n?/g, "\n").matchAll(PIECE)) {
    if (piece === "\n" || piece.startsWith("//") || piece.startsWith("/*")) {
      const breaks = piece.split("\n").length - 1;
      if (breaks > 0) {
        yield* flush();
      }
      line += breaks;
    } else if (piece[0] === '"') {
      words.push(piece.replaceAll('"', ""));
    } else {
      let [from, to] = [0, piece.length];
      while (from < to && "{}".includes(piece[from])) {
        from++;
      }
      while (from < to && "{}".includes(piece[to - 1])) {
        to--;
      }
      const word = piece.slice(from, to);
      if (from > 0) {
        yield* braces(piece.slice(0, from));
      }
      if (words.length > 0 && KEYWORD.test(word) && KEYWORD.test(words[0])) {
        yield* flush();
      }
      if (word) {
        words.push(word);
      }
      if (to < piece.length) {
        yield* braces(piece.slice(to));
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
    depth = Math.max(0, depth + Number(word === "{") - Number(word === "}"));
  }
  return shaders;
}

/** A number as C reads one: what does not begin like a number is 0. */
export function numberOf(word: string | undefined): number {
  const value = Number.parseFloat(word ?? "");
  return Math.abs(value) < 1e30 ? value + 0 : 0;
}
