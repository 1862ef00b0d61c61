// Input reaches the page only as text nodes. The policy forbids any other way.
(async () => {
  const $ = (selector, within = document) => within.querySelector(selector);
  const say = message => { $("#status").textContent = message; };

  // element("p.note", …) returns a p of class note. It leaves out children that are false or null.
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
      element("code", ...nodes(mark.Before), element("mark", ...nodes(mark.At)), ...nodes(mark.After)),
      element("p", mark.Position && `At ${mark.Position}: `, mark.Message));
  }

  function copyButton(runs, what) {
    const button = element("button", "Copy");
    button.title = `Copy ${what}`;
    button.setAttribute("aria-live", "polite");
    button.disabled = !runs;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(runs.map(run => run.Text).join(""));
        button.textContent = "Copied";
      } catch {
        button.textContent = "Failed";
        say("The browser does not allow copying here. Select the text to copy it.");
      }
      setTimeout(() => { button.textContent = "Copy"; }, 2000);
    });
    return button;
  }

  // Choosing a reading's charset decodes the whole text in it.
  function readingRow(reading) {
    const names = reading.Charsets.map(name => {
      if (![...$("#charset").options].some(option => option.value === name)) return element("small", name);
      const button = element("button", name);
      button.title = `Decode as ${name}`;
      button.addEventListener("click", () => { $("#charset").value = name; render(); $("#charset").focus(); });
      return button;
    });
    return element("div.reading", element("code", ...nodes(reading.Text)), ...names);
  }

  function partRow(part) {
    const row = element("div.row",
      element("div.name", element("small", part.Place), part.IsPair && element("code", ...nodes(part.Name))),
      element("div.value", element("code", ...nodes(part.Value)), part.Note && element("p.layers", part.Note), note(part.Fault, "fault"),
        part.Readings && element("div.readings", element("small", "It could also be:"), ...part.Readings.map(readingRow))),
      copyButton(part.Value, "this value"));
    row.dataset.depth = part.Depth;
    return row;
  }

  function resultRow(result) {
    return element("div.row",
      element("div.name", ...result.Modes.map(mode => element("b", mode))),
      element("div.value", element("code", ...nodes(result.Text)), note(result.Fault, "fault"),
        result.Refused && !result.Fault && element("p.refused", "No result, because of the fault marked above.")),
      copyButton(result.Text, `the result of ${result.Modes[0]}`));
  }

  function fill(section, items, toRow) {
    $(section).hidden = !items;
    $(`${section} .rows`).replaceChildren(...(items ?? []).map(toRow));
  }

  function render() {
    const text = $("#text").value, decode = $("#decode").checked, charset = $("#charset").value;
    const page = text === "" ? {} : JSON.parse(percentView(text, decode, charset));
    if (page.Refusal) say(`Sorry, ${page.Refusal}.`);
    else say(text.isWellFormed() ? "" : "The text holds half of a surrogate pair, which is read as U+FFFD.");

    fill("#parts", page.Parts, partRow);
    if (page.Omitted) $("#parts .rows").append(element("p", `${page.Omitted} more are not shown.`));
    $("#results h2").textContent = decode ? "The whole text, decoded" : "Encoded";
    fill("#results", page.Results, resultRow);
    fill("#findings", page.Findings, mark => note(mark, "finding"));
    $("#bytes").textContent = `Bytes in ${charset}`;
    fill("#characters", page.Characters, c => element("tr", element("td", c.Char), element("td", c.Bytes), element("td", c.Escaped)));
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
