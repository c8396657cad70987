import { interceptSrc } from "../../server/page/elements.js";
import { Loading } from "../../server/page/loading.js";

/**
 * A document keeps each picture that it has loaded, whatever the server says of caching. So each
 * load of the project gives its elements addresses of its own.
 */
export function keepFilesFresh(): void {
  interceptSrc((element, written, set) => {
    const url = URL.canParse(written, document.baseURI) && new URL(written, document.baseURI);
    const isServed = written !== "" && url && url.href.startsWith(`${location.origin}/`);
    // The film's own sound plays on through a save.
    const isFilmSound =
      element instanceof HTMLAudioElement && !Loading.current.isSceneIn(new Error().stack);
    if (!isServed || isFilmSound) {
      set(written);
      return;
    }
    url.searchParams.set("load", String(Loading.current.id));
    set(url.href);
  });
}
