/** The address of the scene's bundle. */
export const SCENE_PATH = "/_sky/scene.js";

/** What `/_sky/project.json` answers. The addresses are absolute paths on the server. */
export interface Manifest {
  /** The timeline's path, as messages show it. */
  name: string;
  timeline: string;
  audio?: string;
}

/**
 * Asks the server for the project as it now stands. Rejects with the text of whatever is wrong with
 * it.
 */
export async function fetchManifest(): Promise<Manifest> {
  const response = await fetch("/_sky/project.json");
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return (await response.json()) as Manifest;
}

/** An error's message, led by the scene's file and line if it arose there. */
export async function describeError(error: unknown): Promise<string> {
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  return (
    await fetch("/_sky/describe", { method: "POST", body: JSON.stringify({ message, stack }) })
  ).text();
}
