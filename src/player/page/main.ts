import { messageOf } from "../../timeline/errors.js";
import { keepFilesFresh } from "./fresh-files.js";
import { Monitor } from "./monitor.js";
import { startPlayer } from "./player.js";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/tracks.css";
import "./styles/panels.css";

keepFilesFresh();
const monitor = new Monitor();
document.body.append(monitor.element);
try {
  startPlayer(monitor);
} catch (error) {
  monitor.setFault(`${messageOf(error)}\nThe player needs a browser with WebGL2.`);
}
