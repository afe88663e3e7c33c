// Start Pyodide on the files that python_files.py packed, and import all that a first cell needs.

export async function startPython(loadPyodide, archive, options) {
  const unzipping = new Response(archive.stream().pipeThrough(new DecompressionStream("gzip")));
  const unzipped = unzipping.arrayBuffer();
  const fsInit = async (FS) => unpack(new Uint8Array(await unzipped), FS);
  const env = { PYTHONPATH: "/lib/python3.14" };
  const [python] = await Promise.all([loadPyodide({ ...options, env, fsInit }), unzipped]);
  python.runPython("import site_kernel; del site_kernel");
  return python;
}

function unpack(bytes, FS) {
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  for (const [path, size] of Object.entries(sizes)) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
