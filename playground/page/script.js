// Input reaches the page only as text nodes. The policy forbids any other way.
(async () => {
  const $ = (selector, within = document) => within.querySelector(selector);
  const say = message => { $("#status").textContent = message; };
  const rows = [...document.querySelectorAll(".result")];
  let results = [];

  function element(tag, ...children) {
    const e = document.createElement(tag);
    e.append(...children);
    return e;
  }

  function showMarks(container, marks) {
    container.replaceChildren(...marks.filter(Boolean).map(m => {
      const note = element("div", element("code", m.Before, element("mark", m.At), m.After), element("p", m.Message));
      note.className = "note";
      return note;
    }));
  }

  function showTable(section, items) {
    section.hidden = !items;
    $("tbody", section).replaceChildren();
    for (const item of items ?? []) {
      $("tbody", section).append(element("tr", ...Object.values(item).map(cell => element("td", cell))));
    }
  }

  function render() {
    const text = $("#text").value;
    const view = JSON.parse(percentView(text, $("#decode").checked, $("#charset").value));
    say(text.isWellFormed() ? "" : "The text holds half of a surrogate pair, which is read as U+FFFD.");
    results = view.Results;
    results.forEach((result, i) => {
      $("code", rows[i]).textContent = result.Shown;
      $("button", rows[i]).disabled = result.Text === "";
      showMarks($(".fault", rows[i]), [result.Fault]);
    });
    $("#findings").hidden = !view.Findings;
    showMarks($("#findings div"), view.Findings ?? []);
    showTable($("#pairs"), view.Pairs ?? (view.PairsFault && []));
    showMarks($("#pairs .fault"), [view.PairsFault]);
    showTable($("#characters"), view.Characters);
  }

  rows.forEach((row, i) => $("button", row).addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(results[i].Text);
      say(`Copied the ${row.id} result.`);
    } catch {
      say("The browser does not allow copying here. Select the result to copy it.");
    }
  }));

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
