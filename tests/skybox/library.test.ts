import { once } from "node:events";
import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { listSkies } from "sky-director/skybox";
import { readHeader } from "../../src/skybox/images/header.js";
import { decodeKtx } from "../../src/skybox/images/ktx.js";
import { SkyLibrary } from "../../src/skybox/library.js";
import { folderWith } from "../support/command.js";
import { box, bsp, CUBE, dropped, flat, ktx, pk3, QUAKE, tga } from "./fixtures.js";

const script = (name, parms, stage = "") =>
  `${name}\n{\nskyparms ${parms}\n${stage && `{\nmap ${stage}\n}`}\n}\n`;
const find = async (source, name, engine) =>
  (await (await SkyLibrary.open(source, engine)).findDrawable(name)).info;
const failsWith = (promise, text) =>
  promise.then(
    () => false,
    ({ message }) => message.includes(text),
  );
const GAME = {
  "scripts/a.shader": script("textures/dusk", "env/dusk 512 -", "textures/Cloud.jpg"),
  "Textures/cloud.TGA": flat(1, 2, 3),
  ...box("env/dusk_"),
  "maps/yard.bsp": bsp([{ name: "textures/wall" }, { name: "Textures/Dusk" }]),
};

describe("finding a sky", () => {
  const game = folderWith(GAME);

  test.each(["", "scripts/a.shader", "maps/yard.bsp"])(
    "from %j in a game's folder, whatever the case and extension",
    async (path) => {
      expect(await find(join(game, path))).toMatchObject({
        name: "textures/dusk",
        faces: { dn: "env/dusk_dn.tga" },
        layers: [{ name: "skybox_cloud_0", images: ["Textures/cloud.TGA"] }],
        missing: [],
      });
    },
  );

  test.each(["env/dusk", "env/dusk_", "env/dusk_up.tga", "env/dusk_rt.jpg", "env/DUSK_ft"])(
    "a box from %s",
    async (path) => {
      expect(Object.keys((await find(join(game, path))).faces)).toEqual(QUAKE);
    },
  );

  test.each(["textures/dusk", "DUSK", "yard", "maps/yard.bsp"])(
    "by the name %s, in an archive",
    async (name) => {
      expect((await find(dropped({ "a.pk3": pk3(GAME) }), name)).name).toBe("textures/dusk");
    },
  );

  test("a pack of faces with no script, Warfork's second set, and faces with no underscore", async () => {
    expect(
      await listSkies(
        dropped({
          "a.zip": pk3({
            ...box("env/x/x_"),
            ...box("env/y_", undefined, CUBE),
            "textures/door_rt.tga": flat(0, 0, 0),
          }),
        }),
      ),
    ).toMatchObject([
      { name: "env/x/x" },
      { name: "env/y", faces: { pz: "env/y_pz.tga in a.zip" } },
    ]);
    expect((await find(join(folderWith(box("unit")), "unitlf.tga"))).missingFaces).toEqual([]);
  });

  test("an image is a panorama even when its name ends like a face's", async () => {
    expect(
      (await find(join(folderWith({ "desert.tga": flat(0, 0, 0) }), "desert.tga"))).panorama,
    ).toBe("desert.tga");
  });

  test("missing faces are listed, and each engine has its way with them", async () => {
    const lacking = (face) =>
      dropped({
        "a.shader": script("s", "e 1 -"),
        ...box(
          "e_",
          undefined,
          QUAKE.filter((each) => each !== face),
        ),
      });
    expect(await find(lacking("rt"))).toMatchObject({ missingFaces: ["rt"], missing: ["e_rt"] });
    expect((await find(lacking("up"), undefined, "quake3")).missingFaces).toEqual(["up"]);
    await expect(find(lacking("rt"), undefined, "quake3")).rejects.toThrow(/nothing to draw.*e_rt/);
    await expect(find(lacking("up"), undefined, "warfork")).rejects.toThrow(
      /nothing to draw.*e_up/,
    );
  });

  test("a name defined twice, and archives and loose files against each other", async () => {
    const heightsOf = (files) =>
      Promise.all(
        [undefined, "quake3", "warfork"].map(
          async (engine) => (await listSkies(folderWith(files), { engine }))[0].height,
        ),
      );
    const at = (height) => script("s", `- ${height} -`);
    expect(await heightsOf({ "scripts/a.shader": at(1) + at(2) })).toEqual([2, 1, 2]);
    expect(
      await heightsOf({
        "A.pk3": pk3({ "scripts/x.shader": at(1) }),
        "b.pk3": pk3({ "scripts/y.shader": at(2) }),
      }),
    ).toEqual([2, 1, 2]);
    expect(
      await heightsOf({
        "a.pk3": pk3({ "scripts/x.shader": at(1) }),
        "B.pk3": pk3({ "Scripts/X.shader": at(2) }),
      }),
    ).toEqual([2, 2, 2]);
    expect(
      await heightsOf({ "z.pk3": pk3({ "scripts/x.shader": at(1) }), "scripts/x.shader": at(2) }),
    ).toEqual([2, 2, 1]);
  });

  test("a doubt is an error that offers the choices", async () => {
    const two = dropped({
      "a.pk3": pk3({
        "scripts/a.shader":
          script("t/dawn", "- - -", "$whiteimage") + script("t/dusk", "- - -", "$whiteimage"),
      }),
    });
    await expect(find(two)).rejects.toThrow(/2 skies, so name one.*t\/dawn, t\/dusk/);
    await expect(find(two, "t/dusj")).rejects.toThrow(/Did you mean "t\/dusk"/);
    await expect(
      find(dropped({ "a.pk3": pk3({ "maps/yard.bsp": bsp([]), "maps/pier.bsp": bsp([]) }) })),
    ).rejects.toThrow(/several maps, so name one.*yard, pier/);
    await expect(find(folderWith())).rejects.toThrow(/no sky here/);
    for (const name of ["gone.pk3", "gone.shader", "gone.bsp", "gone.hdr"]) {
      await expect(find(join(game, name))).rejects.toThrow(
        `${name} cannot be read: there is no such file`,
      );
    }
  });

  test.each([true, false])(
    "on a plain web server that lists nothing (ranges: %s)",
    async (hasRanges) => {
      const root = folderWith({
        ...box("env/Dusk_"),
        "game.pk3": pk3({
          ...GAME,
          "noise.bin": Uint8Array.from(
            { length: 2 ** 20 },
            (_, i) => Math.imul(i, i * 2654435761) >>> 24,
          ),
        }),
      });
      const size = readFileSync(join(root, "game.pk3")).length;
      let sent = 0;
      const server = createServer((request, response) => {
        const path = request.url.split("?")[0];
        if (!/^\/(game\.pk3|env\/Dusk_..\.tga)$/.test(path) || /_[pn][xyz]/.test(path)) {
          return response.writeHead(200, { "content-type": "text/html" }).end("<html>");
        }
        const [, from, to] = (hasRanges && /(\d+)-(\d+)/.exec(request.headers.range)) || [];
        const body = readFileSync(join(root, path)).subarray(
          from && Number(from),
          to && Number(to) + 1,
        );
        if (request.method === "GET") {
          sent += body.length;
        }
        response.writeHead(from ? 206 : 200, { "content-length": body.length }).end(body);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => server.close().closeAllConnections());
      const url = `http://127.0.0.1:${server.address().port}`;
      expect((await find(`${url}/env/Dusk`)).missing).toEqual([]);
      expect((await find(`${url}/game.pk3`)).map).toBe("maps/yard.bsp in game.pk3");
      expect(sent < size / 4).toBe(hasRanges);
    },
  );
});

describe("a map", () => {
  const skyOf = async (map) =>
    (
      await (
        await SkyLibrary.open(
          dropped({
            "a.pk3": pk3({ "maps/m.bsp": map, "scripts/a.shader": script("scripted", "- - -") }),
          }),
        )
      ).find("m")
    ).info;

  test.each(["IBSP", "FBSP"])(
    "%s: the sky is by flag or by script, and the one with most faces",
    async (magic) => {
      const map = (flagged, scripted) =>
        bsp(
          [
            { name: "wall", faces: 9 },
            { name: "flagged", flags: 4, faces: flagged },
            { name: "scripted", faces: scripted },
          ],
          magic,
        );
      expect((await skyOf(map(2, 3))).name).toBe("scripted");
      expect(await skyOf(map(3, 2))).toMatchObject({
        name: "flagged",
        warnings: [expect.stringMatching(/No mounted script defines "flagged"/)],
      });
      await expect(skyOf(bsp([{ name: "wall" }], magic))).rejects.toThrow(/has no sky/);
    },
  );

  test("cut short anywhere is refused, and damaged anywhere is read or refused by name", async () => {
    const map = bsp([{ name: "flagged", flags: 4 }, { name: "scripted" }]);
    const place = fc.nat(map.length - 1);
    await fc.assert(
      fc.asyncProperty(place, (length) =>
        failsWith(skyOf(map.slice(0, length)), "m.bsp in a.pk3 is cut short"),
      ),
      { seed: 1, numRuns: 60 },
    );
    const damaged = (at, byte) =>
      skyOf(map.with(at, byte)).then(
        ({ name }) => typeof name === "string",
        ({ message }) => message.includes("m.bsp in a.pk3"),
      );
    await fc.assert(fc.asyncProperty(fc.nat(300), fc.nat(255), damaged), { seed: 2, numRuns: 200 });
  });
});

describe("bad files", () => {
  test("an archive cut short anywhere", async () => {
    const whole = pk3(GAME);
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length - 1), (length) =>
        failsWith(
          find(dropped({ "a.pk3": whole.slice(0, length) })),
          "a.pk3 is cut short, or is not a PK3",
        ),
      ),
      { seed: 3, numRuns: 60 },
    );
  });

  test("an entry that is oversized, or larger than it claims", async () => {
    const bomb = pk3({ "scripts/a.shader": new Uint8Array(9 * 2 ** 20).fill(32) });
    await expect(find(dropped({ "a.pk3": bomb }))).rejects.toThrow(
      "scripts/a.shader in a.pk3 is 9 MB, which is over the limit of 8 MB.",
    );
    const view = new DataView(bomb.buffer);
    view.setUint32(view.getUint32(bomb.length - 6, true) + 24, 100, true);
    await expect(find(dropped({ "a.pk3": bomb }))).rejects.toThrow(
      /a\.shader in a\.pk3 is damaged/,
    );
    const folder = folderWith({ "scripts/a.shader": "" });
    truncateSync(join(folder, "scripts/a.shader"), 2 ** 31);
    await expect(find(folder)).rejects.toThrow(/over the limit/);
  });

  test("a path that leaves its root, in an archive, in a script or by a link", async () => {
    await expect(find(dropped({ "a.pk3": pk3({ "../a.shader": "" }) }))).rejects.toThrow(
      /a\.pk3 is refused.*leaves its root/,
    );
    const outer = folderWith({
      "outside.tga": flat(0, 0, 0),
      "up/scripts/a.shader": script("s", "- - -", "..\\outside.tga"),
      "linked/scripts/a.shader": script("s", "- - -", "link.tga"),
    });
    symlinkSync(join(outer, "outside.tga"), join(outer, "linked/link.tga"));
    for (const game of ["up", "linked"]) {
      await expect(find(join(outer, game))).rejects.toThrow(/leaves its root/);
    }
  });

  test("a script saved as UTF-16", async () => {
    await expect(
      find(dropped({ "a.shader": Buffer.from(`\ufeff${script("s", "- - -")}`, "utf16le") })),
    ).rejects.toThrow(/a\.shader.*UTF-16/);
  });
});

describe("images", () => {
  test("ETC1's individual and differential blocks, worked out on paper", () => {
    // Side by side: 0x88 with table 0, and 0x11 with table 7. One over the other: 132 and 99, with
    // tables 1 and 2.
    const pixels = decodeKtx(
      ktx(8, 3, [
        [0x8181811c, 0x80028003],
        [0x8484842b, 0x00040000],
      ]),
      8,
      3,
    );
    const red = (x, y) => pixels[4 * (8 * y + x)];
    expect([
      red(0, 0),
      red(0, 1),
      red(1, 0),
      red(2, 0),
      red(4, 0),
      red(7, 1),
      red(4, 2),
      red(5, 2),
    ]).toEqual([144, 128, 138, 64, 137, 137, 90, 108]);
  });

  test("a TGA or a KTX cut short anywhere is refused", () => {
    const read = (bytes) => readHeader(bytes).format === "ktx" && decodeKtx(bytes, 8, 4);
    for (const whole of [
      tga(3, () => [1, 2, 3]),
      tga(3, () => [1, 2, 3], { rle: true }),
      ktx(8, 4, [
        [0, 0],
        [0, 0],
      ]),
    ]) {
      expect(() => read(whole)).not.toThrow();
      for (let length = 0; length < whole.length; length++) {
        expect(() => read(whole.slice(0, length))).toThrow(/cut short/);
      }
    }
  });

  test("a damaged header gives a size within the limits, or a reason", () => {
    const wholes = [
      flat(1, 2, 3),
      ktx(4, 4, [[0, 0]]),
      new TextEncoder().encode("#?RADIANCE\n\n-Y 20 +X 40\n"),
    ];
    const check = (whole, changes) => {
      const bytes = changes.reduce((each, [at, byte]) => each.with(at % each.length, byte), whole);
      let outcome;
      try {
        const { format, width, height } = readHeader(bytes);
        if (format === "ktx") {
          decodeKtx(bytes, width, height);
        }
        outcome =
          Math.min(width, height) >= 1 && Math.max(width, height) <= 16_384 ? "sound" : "unsound";
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome).toMatch(/^(sound|it is |only a KTX)/);
    };
    fc.assert(
      fc.property(
        fc.constantFrom(...wholes),
        fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }),
        check,
      ),
      { seed: 4, numRuns: 2000 },
    );
  });
});
