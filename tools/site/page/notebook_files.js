// Keep the notebooks in the browser's store like those on a desktop, so that each opens on both.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const DESKTOP_KERNEL = { display_name: "Python 3 (ipykernel)", language: "python", name: "python3" };

export const AS_A_NOTEBOOK = { type: "notebook", format: "json" };

// Give what somebody typed in a file, as one string. For a notebook that leaves out the outputs.
export function typedIn(content) {
  if (typeof content === "string") return content.replace(/\r\n?/g, "\n");
  const cells = content.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]);
  return JSON.stringify(cells.filter(([, source]) => source)); // running the last cell adds an empty one
}

export function keepNotebooksPortable({ serviceManager: { contents } }) {
  // A saved widget is dead without its kernel. For ours, save just the picture beside it.
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    if (model?.type === "notebook" && model.content?.cells) {
      const content = structuredClone(model.content);
      for (const output of outputsOf(content)) {
        if (output.metadata?.tictactoe) delete output.data[WIDGET_VIEW];
      }
      content.metadata.kernelspec = DESKTOP_KERNEL;
      model = { ...model, content };
    }
    return save(path, model);
  };

  // A file from a desktop holds its outputs as lists of lines, which would be shown with commas.
  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    const model = await get(path, options);
    for (const output of model.type === "notebook" ? outputsOf(model.content) : []) {
      if (Array.isArray(output.text)) output.text = output.text.join("");
      for (const [type, value] of Object.entries(output.data ?? {})) {
        if (Array.isArray(value) && !type.endsWith("json")) output.data[type] = value.join("");
      }
    }
    return model;
  };
}

const outputsOf = (notebook) => (notebook?.cells ?? []).flatMap((cell) => cell.outputs ?? []);
