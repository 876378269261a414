#pragma once

#include <string_view>

// The style sheet and the script that the report page embeds.
namespace shadetrim {

constexpr std::string_view pageStyle = R"(
:root { color-scheme: light dark; --ink: #1c2430; --soft: #5a6675; --line: #d9dee5; --paper: #fff;
  --card: #f5f7fa; --bar: #3f74c4; --kept: #21835a; --cost: #b8691a; --bad: #c42f2f; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e9f0; --soft: #9ba7b6; --line: #333c48; --paper: #14181e;
  --card: #1c222b; --bar: #6b9be3; --kept: #4cbb8b; --cost: #e09a4f; --bad: #f07474; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 72rem;
  margin: 0 auto; padding: 1.5rem 1rem 4rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; margin: 0; }
h2 { font-size: 1.25rem; margin: 2.2rem 0 .2rem; }
h3 { font-size: 1rem; margin: 1.2rem 0 .2rem; }
p, ul { margin: .3rem 0; }
a { color: var(--bar); }
.soft, th, figcaption { color: var(--soft); font-weight: normal; }
.totals { display: flex; flex-wrap: wrap; gap: .8rem; margin: 1.2rem 0; }
.totals div, details, .tile, .errors { background: var(--card); border: 1px solid var(--line); border-radius: 6px; }
.totals div { padding: .6rem 1rem; flex: 1 1 auto; }
.totals b { display: block; font-size: 1.45rem; }
details { margin: .5rem 0; padding: .5rem .9rem; }
summary { cursor: pointer; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; margin: .5rem 0; font-variant-numeric: tabular-nums; }
th, td { text-align: right; padding: .2rem .6rem; white-space: nowrap; }
th { font-size: .85rem; border-bottom: 1px solid var(--line); }
th:first-child, td:first-child, .chart { text-align: left; }
th:first-child, td:first-child { padding-left: 0; }
.sortable { max-height: 32rem; overflow-y: auto; }
.sortable th { position: sticky; top: 0; background: var(--paper); }
details .sortable th { background: var(--card); }
th button { all: unset; cursor: pointer; }
th button:focus-visible { outline: 2px solid var(--bar); }
th[aria-sort=ascending] button::after { content: " \25B2"; }
th[aria-sort=descending] button::after { content: " \25BC"; }
input { font: inherit; margin-top: .5rem; padding: .15rem .4rem; }
.prose { text-align: left; white-space: normal; vertical-align: top; min-width: 11rem; overflow-wrap: break-word; }
.prose + td { vertical-align: top; }
td.prose.soft { font-size: .8rem; }
.chart { width: 40%; min-width: 7rem; }
.chart i { display: block; height: .85rem; border-radius: 2px; background: var(--bar); }
.chart .kept { background: var(--kept); }
.chart .cost { background: var(--cost); }
code, pre { font: .85rem/1.4 ui-monospace, monospace; white-space: pre-wrap; margin: 0; }
td code { white-space: nowrap; }
.sheet { display: grid; grid-template-columns: repeat(auto-fill, minmax(10.5rem, 1fr)); gap: .7rem; margin-top: .7rem; }
.tile { padding: .6rem; }
.tile code { display: block; font-size: .62rem; }
.wide { grid-column: span 2; }
.failed { border: 2px solid var(--bad); grid-column: 1 / -1; }
.failed b, .bad b, .errors { color: var(--bad); }
.good b { color: var(--kept); }
.errors li { white-space: pre-line; }
.pictures { display: flex; gap: .5rem; }
figure { margin: 0 0 .3rem; flex: 0 1 13rem; }
img { width: 100%; display: block; image-rendering: pixelated; }
)";

// Cells are read only as text, so nothing that a user named can become markup.
constexpr std::string_view pageScript = R"(
for (const holder of document.querySelectorAll('.sortable')) {
  const body = holder.querySelector('tbody');
  const headings = [...holder.querySelectorAll('th')];
  headings.forEach((heading, column) => {
    if (!heading.textContent.trim()) return;
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const rows = [...body.rows];
      const text = row => row.cells[column].textContent.trim();
      const number = row => Number(text(row).replace(/[,%]|not measured/g, ''));
      const numeric = rows.every(row => !Number.isNaN(number(row)));
      const order = heading.getAttribute('aria-sort');
      const down = order ? order === 'ascending' : numeric;
      const compare = (a, b) => numeric ? number(a) - number(b) : text(a).localeCompare(text(b));
      body.append(...rows.sort((a, b) => down ? compare(b, a) : compare(a, b)));
      headings.forEach(other => other.removeAttribute('aria-sort'));
      heading.setAttribute('aria-sort', down ? 'descending' : 'ascending');
    };
  });
  if (body.rows.length < 6) continue;
  const filter = Object.assign(document.createElement('input'), { type: 'search', placeholder: 'Filter', ariaLabel: 'Filter' });
  filter.oninput = () => {
    for (const row of body.rows) row.hidden = !row.textContent.toLowerCase().includes(filter.value.toLowerCase());
  };
  holder.before(filter);
}
)";

}  // namespace shadetrim
