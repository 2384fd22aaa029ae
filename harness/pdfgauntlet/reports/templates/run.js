// Text from PDFs and extractors reaches the page only through textContent and attributes.
const BATCH = 12;
const MARK_PADDING = 1.5;
const data = JSON.parse(document.getElementById("data").textContent);
const [filters, list, more, count] = ["filters", "list", "more", "count"].map((id) => document.getElementById(id));
const selects = [...filters.querySelectorAll("select")];
let matches = [];

function fromTemplate(id, texts) {
  const element = document.getElementById(id).content.firstElementChild.cloneNode(true);
  for (const [selector, text] of Object.entries(texts)) element.querySelector(selector).textContent = text;
  return element;
}

function place(element, [left, top, right, bottom], padding) {
  const frame = { x: left - padding, y: top - padding, width: right - left + 2 * padding, height: bottom - top + 2 * padding };
  for (const [name, value] of Object.entries(frame)) element.setAttribute(name, value);
  return Object.values(frame).join(" ");
}

function pageFigure(item, number, picture, findingElements) {
  const figure = fromTemplate("page", { figcaption: `Page ${number}` });
  const [svg, image, pattern] = ["svg", "image", "rect"].map((tag) => figure.querySelector(tag));
  pattern.remove();
  image.setAttribute("href", picture.uri);
  svg.setAttribute("viewBox", place(image, picture.box, 0));
  svg.setAttribute("aria-label", `Page ${number} of ${item.case}`);
  item.findings.forEach((finding, index) => {
    for (const box of (finding.page ?? 1) === number ? finding.boxes : []) {
      const mark = svg.appendChild(pattern.cloneNode());
      place(mark, box, MARK_PADDING);
      findingElements[index].addEventListener("pointerenter", () => mark.classList.add("pointed"));
      findingElements[index].addEventListener("pointerleave", () => mark.classList.remove("pointed"));
    }
  });
  return figure;
}

async function download(id) {
  const compressed = new Blob([Uint8Array.from(atob(data.cases[id].pdf), (letter) => letter.charCodeAt(0))]);
  const bytes = await new Response(compressed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
  Object.assign(document.createElement("a"), { href, download: `${id.replaceAll("/", "_")}.pdf` }).click();
}

function card(item) {
  const stored = data.cases[item.case];
  const element = fromTemplate("failure", {
    ".badge": item.verdict,
    ".case": item.case,
    ".check": `${item.extractor}: ${item.check}`,
    ".meaning": data.checks[item.check] ?? "",
    ".about": stored.about,
    ".change": item.change,
    ".left-out": item.more ? `report.json has ${item.more} more.` : "",
    ".replay": item.replay,
    ".accept": item.accept,
  });
  const findings = item.findings.map(({ expected, got }) =>
    fromTemplate("finding", { ".expected .text": expected, ".got .text": got }),
  );
  element.querySelector(".findings").append(...findings);
  for (const number of item.pages) {
    const picture = data.pictures[stored.pictures[number]];
    if (picture) element.querySelector(".pages").append(pageFigure(item, number, picture, findings));
  }
  element.querySelector(".pages").onclick = (event) => event.currentTarget.classList.toggle("zoomed");
  element.querySelector(".badge").classList.add(item.verdict === "fixed" ? "good" : item.breaks ? "bad" : "muted");
  element.querySelector(".accepting").hidden = !item.accept;
  Object.assign(element.querySelector(".download"), { hidden: !stored.pdf, onclick: () => download(item.case) });
  return element;
}

function showMore() {
  list.append(...matches.slice(list.children.length, list.children.length + BATCH).map(card));
  more.hidden = list.children.length >= matches.length;
}

function searchable(item) {
  return (item.text ??= [item.case, ...item.findings.flatMap((one) => [one.expected, one.got])].join("\n").toLowerCase());
}

function applyFilters() {
  const chosen = selects.filter((select) => select.value).map((select) => [select.name, select.value]);
  const text = filters.elements.text.value.trim().toLowerCase();
  matches = data.items.filter((item) => chosen.every(([key, value]) => item[key] === value) && searchable(item).includes(text));
  const [shown, all] = [matches, data.items].map((items) => items.length.toLocaleString("en"));
  count.textContent = shown === all ? all : `${shown} of ${all}`;
  list.replaceChildren();
  showMore();
}

for (const select of selects) {
  const values = [...new Set(data.items.map((item) => item[select.name]))].sort();
  select.append(...values.map((value) => new Option(value, value)));
  select.hidden = values.length < 2;
}
for (const link of document.querySelectorAll("#matrix a[href]")) {
  link.onclick = () => {
    filters.reset();
    for (const [name, value] of Object.entries(link.dataset)) filters.elements[name].value = value;
    applyFilters();
  };
}
filters.oninput = () => {
  applyFilters();
  const heading = document.getElementById("failures");
  if (heading.getBoundingClientRect().top < 0) heading.scrollIntoView();
};
filters.onsubmit = (event) => event.preventDefault();
more.onclick = showMore;
new IntersectionObserver(([seen]) => seen.isIntersecting && showMore(), { rootMargin: "600px" }).observe(more);
applyFilters();
