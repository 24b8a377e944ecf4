// Sorts by a cell's data-value if it has one, and by its text otherwise. Empty values always come last.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const rows = [...body.rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[heading.cellIndex]);
    const [x, y] = [a.dataset.value, b.dataset.value];
    if (x === undefined) return direction * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
    return (x === "") - (y === "") || direction * (x - y);
  });
  body.append(...rows);
}

for (const heading of document.querySelectorAll(".sortable > thead th:not([data-fixed])")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}

function openLinkedLesson(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

document.addEventListener("click", (event) => openLinkedLesson(event.target.closest("a")?.hash ?? ""));
openLinkedLesson(location.hash);
