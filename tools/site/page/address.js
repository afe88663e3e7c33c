// Addresses: the page's own names the notebook in front, and a link may name a heading.

export function followTheNotebookInFront(app) {
  const asked = { path: new URLSearchParams(location.search).get("path"), heading: location.hash };
  // JupyterLite takes the notebook out of the address, in a new step of the history. Do not let it.
  history.pushState = () => {};
  const follow = () => {
    const path = app.shell.currentWidget?.context?.path;
    if (path) history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
  };
  app.shell.currentPathChanged.connect(follow);
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, context) {
      context.pathChanged.connect(follow);
      if (context.path === asked.path && asked.heading) goToHeading(panel, asked.heading);
      asked.heading = "";
    },
  });
}

// JupyterLab looks for the heading before a notebook that it has just opened is drawn.
export function mendLinksToHeadings(app) {
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel) {
      panel.setFragment = (fragment) => goToHeading(panel, fragment);
    },
  });
}

async function goToHeading(panel, fragment) {
  await Promise.all([panel.context.ready, panel.revealed]);
  const heading = `[data-jupyter-id="${CSS.escape(decodeURIComponent(fragment.slice(1)))}"]`;
  for (let tries = 0; tries < 100 && !panel.node.querySelector(heading); tries += 1) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
  await panel.content.setFragment(fragment);
}
