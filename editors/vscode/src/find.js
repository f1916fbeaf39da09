// Finds the rhaid program.
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { env, platform } from "node:process";

/**
 * @param {string} setting A path or a name, or "" for the usual name.
 * @param {string[]} folders The open folders that may be trusted to hold a program.
 * @returns {string | undefined}
 */
export function findProgram(setting, folders) {
  const wanted = setting.trim().replace(/^"(.*)"$/, "$1").replace(/^~(?=[/\\])/, homedir) || "rhaid";
  const onPath = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const built = folders.map((folder) => join(folder, "target", "release"));
  const places = /[/\\]/.test(wanted) ? folders : [...onPath, join(homedir(), ".cargo", "bin"), ...folders, ...built];
  const paths = isAbsolute(wanted) ? [wanted] : places.map((place) => join(place, wanted));
  return paths.flatMap((path) => (platform === "win32" ? [`${path}.exe`, path] : [path])).find(isProgram);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
