// Asks yaml-language-server about documents, as an editor would. JSON in, JSON out.
const { readFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { TextDocument } = require("vscode-languageserver-textdocument");
const { getLanguageService } = require("yaml-language-server");

const { schemas, questions } = JSON.parse(readFileSync(0, "utf8"));
const service = getLanguageService({
  schemaRequestService: async (uri) => readFileSync(fileURLToPath(uri), "utf8"),
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).toString() },
});
service.configure({ validate: true, hover: true, completion: true, customTags: [], schemas });

const ANSWERS = {
  complete: async (document, at) =>
    (await service.doComplete(document, at, false)).items.map((item) => item.label),
  hover: async (document, at) => (await service.doHover(document, at))?.contents.value ?? "",
  validate: async (document) =>
    (await service.doValidation(document, false)).map((found) => found.message),
};

(async () => {
  const answers = [];
  for (const [version, { ask, uri, text, line, character }] of questions.entries()) {
    const document = TextDocument.create(uri, "yaml", version, text);
    answers.push(await ANSWERS[ask](document, { line, character }));
  }
  process.stdout.write(JSON.stringify(answers));
})();
