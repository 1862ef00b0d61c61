// Input reaches the page only as text nodes. The policy forbids any other way.
(async () => {
  const $ = (selector, within = document) => within.querySelector(selector);
  const say = message => { $("#status").textContent = message; };
  let textStatus = ""; // what the status line says about the text, when no copy has failed

  // Each direction has its own charset. One that was picked to read old data is rarely wanted for encoding.
  const charsets = { encode: "UTF-8", decode: "UTF-8" };
  const direction = () => $("#decode").checked ? "decode" : "encode";

  // element("p.note wide", …) returns a p of those classes. It leaves out children that are false or null.
  function element(tagAndClass, ...children) {
    const [tag, className] = tagAndClass.split(".");
    const e = document.createElement(tag);
    if (className) e.className = className;
    e.append(...children.filter(Boolean));
    return e;
  }

  // nodes lays out an inspect.Shown. A character that would go unseen stays in the
  // text, inside a box that shows its label and keeps it from reordering its neighbours.
  function nodes(runs) {
    return (runs ?? []).flatMap(run => {
      if (run.Cut) return element("em", "… The rest is not shown, but is copied.");
      if (!run.Label) return run.Text;
      const isBreak = run.Text === "\n";
      const box = element("span.unseen", !isBreak && run.Text);
      box.dataset.label = run.Label;
      return isBreak ? [box, run.Text] : box;
    });
  }

  function note(mark, className) {
    return mark && element(`div.${className}`,
      mark.At && element("code", ...nodes(mark.Before), element("mark", ...nodes(mark.At)), ...nodes(mark.After)),
      element("p", mark.Position && `At ${mark.Position}: `, mark.Message));
  }

  function copyButton(runs, what) {
    const button = element("button");
    const label = verb => { button.textContent = verb; button.setAttribute("aria-label", `${verb} ${what}`); };
    label("Copy");
    button.setAttribute("aria-live", "polite");
    button.disabled = !runs;
    let reset;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(runs.map(run => run.Text).join(""));
        label("Copied");
        say(textStatus);
      } catch {
        button.textContent = "Failed";
        say("The browser did not allow copying. Select the text, and copy it yourself.");
      }
      clearTimeout(reset);
      reset = setTimeout(label, 2000, "Copy");
    });
    return button;
  }

  // Choosing a reading's charset decodes the whole text in it.
  function readingRow(reading) {
    const names = reading.Charsets.map(name => {
      const button = element("button", name);
      button.setAttribute("aria-label", `Decode as ${name}`);
      button.addEventListener("click", () => { charsets.decode = name; render({ keepReadings: true }); });
      return button;
    });
    return element("div.reading", element("code", ...nodes(reading.Text)), ...names);
  }

  // The value that the server gets comes first, and each further layer has a row beneath it.
  function partRows(part) {
    const rows = [
      element("div.row",
        element("div.name", element("small", part.Place), part.IsParam && element("code", ...nodes(part.Name))),
        element("div.value", element("code", ...nodes(part.Value)), note(part.Error, "error")),
        copyButton(part.Value, part.Title)),
      ...(part.Layers ?? []).map(layer => element("div.row layer",
        element("div.name", element("small", "decoded again")),
        element("div.value", element("code", ...nodes(layer.Value)), element("p.layers", layer.Note)),
        copyButton(layer.Value, `${part.Title}, decoded again (${layer.Note})`))),
    ];
    for (const row of rows) row.dataset.depth = part.Depth;
    return rows;
  }

  function resultRow(result) {
    return element(result.IsDefault ? "div.row default" : "div.row",
      element("div.name", ...result.Modes.flatMap(mode => [element("b", mode.Name), element("small", mode.Purpose)])),
      element("div.value", element("code", ...nodes(result.Text)), note(result.Error, "error"),
        result.Rejected && !result.Error && element("p.rejected", "There is no result, because of the error marked above.")),
      copyButton(result.Text, `the result of ${result.Modes[0].Name}`));
  }

  const omitted = (count, noun) => count === 1 ? `1 more ${noun} is not shown.` : `${count} more ${noun}s are not shown.`;

  function fill(section, items, toRow) {
    $(section).hidden = !items;
    $(`${section} .rows`).replaceChildren(...(items ?? []).flatMap(toRow));
  }

  // With keepReadings, the buttons of the readings stay where they are, under the pointer.
  function render({ keepReadings = false } = {}) {
    const text = $("#text").value, decode = direction() === "decode", charset = charsets[direction()];
    const page = text === "" ? {} : JSON.parse(percentView(text, decode, charset));
    $("#charset").value = charset;
    if (page.Rejection) textStatus = `Sorry, ${page.Rejection}.`;
    else textStatus = text.isWellFormed() ? "" : "The text contains half of a surrogate pair, which is read as U+FFFD.";
    say(textStatus);

    if (!keepReadings) fill("#readings", page.Readings, readingRow);
    for (const button of document.querySelectorAll(".reading button")) button.setAttribute("aria-pressed", button.textContent === charset);
    fill("#errors", page.Errors, mark => note(mark, "error"));
    fill("#parts", page.Parts, partRows);
    if (page.OmittedParts) $("#parts .rows").append(element("p.omitted", omitted(page.OmittedParts, "part")));
    $("#characters .omitted").textContent = page.OmittedCharacters ? omitted(page.OmittedCharacters, "character") : "";
    $("#results h2").textContent = decode ? "The whole text, decoded" : "Encoded";
    fill("#results", page.Results, resultRow);
    fill("#findings", page.Findings, mark => note(mark, "finding"));
    $("#bytes").textContent = `Bytes in ${charset}`;
    fill("#characters", page.Characters, c => element("tr", element("td", ...nodes(c.Char)), element("td", c.Bytes), element("td", c.Escaped)));
  }

  try {
    const packed = Uint8Array.from(atob($("#wasm").textContent), c => c.charCodeAt(0));
    const wasm = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    const go = new Go();
    go.run((await WebAssembly.instantiate(wasm, go.importObject)).instance);
    $("main").addEventListener("input", event => {
      if (event.target === $("#charset")) charsets[direction()] = event.target.value;
      render();
    });
    charsets[direction()] = $("#charset").value; // it may have been picked while the page was loading
    render();
  } catch (err) {
    say(`The page could not start: ${err}`);
  }
})();
