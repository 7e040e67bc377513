import { readText, type SettingsFile } from "./file.ts";
import { JsonFile } from "./json-file.ts";
import { TomlFile } from "./toml-file.ts";

/** The unsaved edits of one operation on settings files. Each file is opened only once. */
export class Drafts {
  readonly #json = new Map<string, JsonFile>();
  readonly #toml = new Map<string, TomlFile>();

  readonly #texts = new Map<string, { path: string; original: string | undefined; edited: string | undefined }>();

  /** Sets the whole text of a file that belongs to Opal. Without a text, the file is removed. */
  own(path: string, text: string | undefined): void {
    this.#texts.set(path, { path, original: readText(path), edited: text });
  }

  json(path: string): JsonFile {
    const file = this.#json.get(path) ?? new JsonFile(path);
    this.#json.set(path, file);
    return file;
  }

  toml(path: string): TomlFile {
    const file = this.#toml.get(path) ?? new TomlFile(path);
    this.#toml.set(path, file);
    return file;
  }

  /** The settings files that have been opened, as they are on disk. */
  get unedited(): SettingsFile[] {
    const json = [...this.#json.keys()].map((path) => new JsonFile(path));
    return [...json, ...[...this.#toml.keys()].map((path) => new TomlFile(path))];
  }

  get files(): Pick<SettingsFile, "path" | "original" | "edited">[] {
    return [...this.#json.values(), ...this.#toml.values(), ...this.#texts.values()];
  }
}
