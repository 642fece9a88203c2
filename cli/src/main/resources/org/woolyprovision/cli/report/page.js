"use strict";
// The page reads well without this. It copies a cell's findings to below its row, so that the file holds each diff once.

function closeCell() {
  document.getElementById("opened")?.remove();
  document.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
}

function openCell(cell) {
  closeCell();
  cell.setAttribute("aria-expanded", "true");
  const row = cell.closest("tr");
  const opened = row.parentNode.insertRow(row.sectionRowIndex + 1);
  opened.id = "opened";
  const wide = opened.insertCell();
  wide.colSpan = row.cells.length;
  const holder = wide.appendChild(document.createElement("div"));
  for (const card of document.querySelectorAll("#findings .card")) {
    const variants = card.querySelectorAll(`[data-cells~="${cell.id}"]`);
    if (variants.length > 0) {
      const copy = holder.appendChild(card.cloneNode(false));
      copy.open = true;
      copy.append(card.children[0].cloneNode(true), card.children[1].cloneNode(true));
      variants.forEach((variant, number) => {
        copy.appendChild(variant.cloneNode(true)).open = number < 2;
      });
    }
  }
}

function openFromAddress() {
  const cell = document.getElementById(location.hash.slice(1));
  if (cell?.matches("a.pill")) {
    openCell(cell);
  }
}

function showOnly(part) {
  closeCell();
  const tiles = [...document.querySelectorAll("#tiles a")];
  const exact = tiles.some(tile => tile.title === part);
  const rows = new Set();
  for (const tile of tiles) {
    const matches = exact ? tile.title === part : tile.title.toLowerCase().includes(part.toLowerCase());
    tile.classList.toggle("faint", !matches);
    if (matches) {
      rows.add(tile.hash.slice(1));
    }
  }
  for (const row of document.querySelectorAll("#grid tbody tr")) {
    row.hidden = !rows.has(row.id);
  }
  document.getElementById("nobody").hidden = rows.size > 0;
}

for (const cell of document.querySelectorAll("#grid a.pill")) {
  cell.setAttribute("aria-expanded", "false");
  cell.addEventListener("click", event => {
    event.preventDefault();
    if (cell.getAttribute("aria-expanded") === "true") {
      closeCell();
      history.replaceState(null, "", "#");
    } else {
      openCell(cell);
      history.replaceState(null, "", "#" + cell.id);
    }
  });
}

const finder = document.getElementById("find");
if (finder) {
  finder.hidden = false;
  finder.addEventListener("input", () => showOnly(finder.value.trim()));
  document.getElementById("tiles").addEventListener("click", event => {
    if (event.target.title) {
      event.preventDefault();
      finder.value = finder.value === event.target.title ? "" : event.target.title;
      showOnly(finder.value);
    }
  });
}
addEventListener("hashchange", openFromAddress);
openFromAddress();
