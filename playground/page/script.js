// Input reaches the page only as text nodes. The policy forbids any other way.
(async () => {
  const $ = (selector, within = document) => within.querySelector(selector);
  const say = message => { $("#status").textContent = message; };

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
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(runs.map(run => run.Text).join(""));
        label("Copied");
      } catch {
        button.textContent = "Failed";
        say("The browser does not allow copying here. Select the text to copy it.");
      }
      setTimeout(label, 2000, "Copy");
    });
    return button;
  }

  // Choosing a reading's charset decodes the whole text in it.
  function readingRow(reading) {
    const names = reading.Charsets.map(name => {
      const button = element("button", name);
      button.setAttribute("aria-label", `Decode as ${name}`);
      button.addEventListener("click", () => { $("#charset").value = name; render(); $("#charset").focus(); });
      return button;
    });
    return element("div.reading", element("code", ...nodes(reading.Text)), ...names);
  }

  // The value that the server gets comes first, and each further layer has a row beneath it.
  function partRows(part) {
    const rows = [
      element("div.row",
        element("div.name", element("small", part.Place), part.IsPair && element("code", ...nodes(part.Name))),
        element("div.value", element("code", ...nodes(part.Value)), note(part.Fault, "fault")),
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
      element("div.value", element("code", ...nodes(result.Text)), note(result.Fault, "fault"),
        result.Refused && !result.Fault && element("p.refused", "No result, because of the fault marked above.")),
      copyButton(result.Text, `the result of ${result.Modes[0].Name}`));
  }

  function fill(section, items, toRow) {
    $(section).hidden = !items;
    $(`${section} .rows`).replaceChildren(...(items ?? []).flatMap(toRow));
  }

  function render() {
    const text = $("#text").value, decode = $("#decode").checked, charset = $("#charset").value;
    const page = text === "" ? {} : JSON.parse(percentView(text, decode, charset));
    if (page.Refusal) say(`Sorry, ${page.Refusal}.`);
    else say(text.isWellFormed() ? "" : "The text holds half of a surrogate pair, which is read as U+FFFD.");

    fill("#faults", page.Faults, mark => note(mark, "fault"));
    $("#readings h2").textContent = `Read as ${charset} below. It could also be:`;
    fill("#readings", page.Readings, readingRow);
    fill("#parts", page.Parts, partRows);
    if (page.Omitted) $("#parts .rows").append(element("p", `${page.Omitted} more are not shown.`));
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
    $("main").addEventListener("input", render);
    render();
  } catch (err) {
    say(`The page could not start: ${err}`);
  }
})();
