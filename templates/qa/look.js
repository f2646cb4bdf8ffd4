// The body of a function that WebDriver runs in the page. It answers a list of orders as a person
// would, by what can be seen. An answer has `ok`, and else `why`; `doubt` means that the plan is
// unclear and not that the app is wrong. An action's answer has the `element` to use.
const [orders, inPart] = arguments;
const status = performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0;

const CONTROLS =
  "button, a[href], summary, input[type=button], input[type=submit], input[type=reset], " +
  "input[type=image], [role=button], [role=link], [role=tab], [role=menuitem], [role=option]";
const BOXES = "input[type=checkbox], input[type=radio], [role=checkbox], [role=switch], [role=radio]";
const FIELDS =
  "input:not([type=button], [type=submit], [type=reset], [type=checkbox], [type=radio], [type=file]), " +
  "textarea, select, [contenteditable=true], [contenteditable=''], [role=textbox]";
const CELLS = "td, th, [role=cell], [role=gridcell], [role=rowheader]";
const PARTS = {
  list: "ul, ol, table, [role=list], [role=listbox], [role=table], [role=grid]",
  table: "table, [role=table], [role=grid]",
  row: "tr, li, [role=row], [role=listitem]",
  dialog: "dialog, [role=dialog], [role=alertdialog]",
  alert: "[role=alert], [role=status], output",
  form: "form, [role=form]",
  heading: "h1, h2, h3, h4, h5, h6, [role=heading]",
  menu: "nav, menu, [role=menu], [role=navigation]",
  section: "section, article, aside, fieldset, details, [role=region], [role=group], [role=tabpanel]",
};

const tidy = (text) => text.replace(/\s+/g, " ").trim();
const plain = (text) => tidy(text).replace(/[\s:*]+$/, "").toLowerCase();
const childrenOf = (node) =>
  node.shadowRoot ? node.shadowRoot.childNodes : node.assignedNodes?.().length ? node.assignedNodes() : node.childNodes;

function isShown(element) {
  if (getComputedStyle(element).display === "contents") return isShown(element.parentElement ?? element.getRootNode().host);
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

function within(root, selector, found = []) {
  for (const child of childrenOf(root)) {
    if (child.nodeType !== Node.ELEMENT_NODE) continue;
    if (child.matches(selector) && isShown(child)) found.push(child);
    within(child, selector, found);
  }
  return found;
}

// Unlike innerText, without the options of a closed list, and without what is transparent.
function rawText(node, except) {
  if (node.matches("select")) return ` ${[...node.selectedOptions].map((each) => each.label).join(" ")} `;
  if (node.matches("input")) return node.matches(CONTROLS) ? ` ${node.value} ` : " ";
  if (node.matches("textarea, br")) return " ";
  const showsText = isShown(node) && !node.matches("details:not([open])");
  const inner = [...childrenOf(node)].map((child) => {
    if (child.nodeType === Node.TEXT_NODE) return showsText ? child.data : "";
    const counts = child.nodeType === Node.ELEMENT_NODE && child !== except && getComputedStyle(child).display !== "none";
    return counts && (isShown(child) || !child.matches("select, input")) ? rawText(child, except) : "";
  });
  return getComputedStyle(node).display === "inline" ? inner.join("") : ` ${inner.join("")} `;
}
const textOf = (element, except) => tidy(rawText(element, except));

// "active" is not in "inactive", nor "5" in "-5" or "5.50". Scripts without spaces have no such edges.
function patternOf(wanted, flags) {
  const escaped = tidy(wanted).replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const letter = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\d]";
  const edge = `(?:(?<!${letter})|(?!${letter}))`;
  const [start, end] = inPart ? ["", ""] : [`${edge}(?:(?!\\d)|(?<!\\d[.,]|(?<!${letter})[-−]))`, `${edge}(?:(?<!\\d)|(?![.,]\\d))`];
  return new RegExp(start + escaped + end, flags);
}
const hasText = (text, wanted) => patternOf(wanted, "iu").test(text);

function namesOf(element) {
  const byId = (element.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => element.getRootNode().getElementById(id));
  return [
    ...[...(element.labels ?? [])].map((label) => textOf(label, element)),
    byId.map((label) => label?.textContent ?? "").join(" "),
    ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name) ?? ""),
    element.matches(FIELDS) ? "" : textOf(element),
    ...[...element.querySelectorAll(":scope > img[alt], :scope > legend, :scope > caption, :scope > summary")].map((part) => part.alt ?? part.textContent),
  ];
}

const innermost = (all) => all.filter((each) => !all.some((other) => other !== each && each.contains(other)));
const isNamed = (element, name) => namesOf(element).some((each) => plain(each) === plain(name));
const cellsOf = (row) => within(row, CELLS).map((cell) => textOf(cell));

function hasCell(row, text) {
  const cells = cellsOf(row);
  return cells.length ? cells.some((cell) => plain(cell) === plain(text) || (inPart && hasText(cell, text))) : hasText(textOf(row), text);
}

// A part with a name of its own, else the one that a heading starts, else a row with that cell.
function placesNamed(name, selector) {
  const parts = selector ?? [PARTS.section, PARTS.form, PARTS.dialog, PARTS.list, PARTS.menu].join();
  const named = within(document, parts).filter((part) => isNamed(part, name));
  const headed = within(document, PARTS.heading)
    .filter((heading) => plain(textOf(heading)) === plain(name))
    .map((heading) => heading.closest(parts) ?? heading.parentElement);
  const rows = within(document, PARTS.row).filter((row) => hasCell(row, name));
  return innermost(selector === PARTS.row ? rows : ([named, headed, rows].find((found) => found.length) ?? []));
}

function scopesOf({ selector, place, part }) {
  const parts = PARTS[part?.toLowerCase()];
  if (selector) return within(document, selector);
  if (place) return placesNamed(place, parts);
  return parts ? within(document, parts) : [document.body ?? document.documentElement];
}

const whereOf = ({ selector, place, part }) => selector ?? (place ? `"${place}"` : `the ${part ?? "page"}`);
const answer = (ok, why) => (ok ? { ok } : { why });

// The first kind of element that has any of that name decides. An open dialog covers the rest.
function find(order, ...kinds) {
  const dialogs = within(document, "dialog:modal, [aria-modal=true]");
  const scopes = order.place || order.part || !dialogs.length ? scopesOf(order) : dialogs;
  for (const kind of kinds) {
    const all = new Set(scopes.flatMap((scope) => within(scope, kind)));
    const fits = (each) => (kind === "*" ? plain(textOf(each)) === plain(order.name) : isNamed(each, order.name));
    const found = innermost([...all].filter(fits));
    if (found.length > 1 && !found.every((each) => each.href && each.href === found[0].href))
      return { doubt: true, why: `${found.length} things are named "${order.name}"; say where, as in: in the row "..."` };
    if (found.length) return { ok: true, element: found[0] };
  }
  return { doubt: order.isGuess, why: `nothing is named "${order.name}" in ${whereOf(order)}${order.isGuess ? "; put the name in quotes" : ""}` };
}

const isDisabled = (element) => element.matches(":disabled, [aria-disabled=true]");
const isTicked = (box) => box.checked ?? box.getAttribute("aria-checked") === "true";
const valueOf = (field) => (field.matches("input, textarea") ? tidy(field.value) : textOf(field));
const withFound = (found, use) => (found.ok ? use(found.element) : found);
const usable = (found) => withFound(found, (element) => (isDisabled(element) ? { why: "it is disabled" } : found));

function choose(order) {
  return withFound(usable(find(order, "select, fieldset, [role=radiogroup]")), (list) => {
    const options = list.options ? [...list.options] : within(list, BOXES);
    const nameOf = (option) => option.label ?? namesOf(option).find(Boolean) ?? "";
    const element = options.find((option) => plain(nameOf(option)) === plain(order.text));
    return element ? usable({ ok: true, element }) : { why: `it offers: ${options.map(nameOf).join(", ")}` };
  });
}

const setBox = (order, wanted) => withFound(usable(find(order, BOXES)), (box) => ({ ok: true, element: isTicked(box) === wanted ? null : box }));

// "Saved" is not in "Not saved". A style may change the letter case, but only of a whole element.
function shows(order) {
  const hasIt = (scope) => patternOf(order.text, inPart ? "iu" : "u").test(textOf(scope));
  const isIt = (element) => plain(textOf(element)) === plain(order.text);
  const hasInAnyCase = (scope) => hasText(textOf(scope), order.text) && [scope, ...within(scope, "*")].some(isIt);
  const isShownIn = (scope) => order.text === null || hasIt(scope) || hasInAnyCase(scope);
  return answer(scopesOf(order).some(isShownIn), `${whereOf(order)} ${order.text === null ? "cannot be seen" : `does not show "${order.text}"`}`);
}

// A part that is not there cannot show that a text has gone from it, and an error page lacks everything.
function absence(order) {
  const isAboutText = order.text !== null || order.texts.length;
  if (isAboutText && !scopesOf(order).length && (order.place || order.selector)) return { doubt: true, why: `${whereOf(order)} is not there` };
  if (status >= 400 && orders.every(({ kind }) => kind === "hides" || kind === "hasNoRow"))
    return { doubt: true, why: `the page came with status ${status}; also say what it must show` };
  return { ok: true };
}

function hides(order) {
  const scope = scopesOf(order).find((each) => order.text === null || hasText(textOf(each), order.text));
  if (!scope) return absence(order);
  if (order.text === null) return { why: `${whereOf(order)} can be seen` };
  const [holder = scope] = innermost(within(scope, "*").filter((each) => hasText(textOf(each), order.text)));
  return { why: `${whereOf(order)} shows "${textOf(holder)}"` };
}

const rowsOf = (order) => [...new Set(scopesOf(order).flatMap((scope) => within(scope, PARTS.row)))].filter((row) => !row.closest("thead") && !(row.matches("tr") && !row.querySelector("td")));
const hasRow = (order) => rowsOf(order).some((row) => order.texts.every((text) => hasCell(row, text)));

// Several texts may be the cells of one row, or each a row.
function hasNoRow(order) {
  const left = order.texts.find((text) => rowsOf(order).some((row) => hasCell(row, text)));
  if (hasRow(order)) return { why: "there is such a row" };
  return left ? { doubt: true, why: `no row has all of those, but one has "${left}"; give each row its own clause` } : absence(order);
}

function isAt(text) {
  const wanted = new URL(text);
  const pathOf = (url) => url.pathname.replace(/\/$/, "");
  return wanted.origin === location.origin && pathOf(wanted) === pathOf(location) && ["search", "hash"].every((part) => !wanted[part] || wanted[part] === location[part]);
}

// For a screenshot. The page is not used again.
function blank(secrets) {
  const hide = (text) => secrets.reduce((rest, secret) => rest.split(secret).join("***"), text);
  for (const element of within(document, "*")) {
    if (element.matches("input, textarea") && hide(element.value) !== element.value) element.value = "";
    if (element.placeholder) element.placeholder = hide(element.placeholder);
    for (const option of element.selectedOptions ?? []) option.label = hide(option.label);
    for (const child of childrenOf(element)) if (child.nodeType === Node.TEXT_NODE && hide(child.data) !== child.data) child.data = hide(child.data);
  }
  return { ok: true };
}

const ANSWERS = {
  click: (order) => usable(find(order, CONTROLS, BOXES, FIELDS, "*")),
  fill: (order) => withFound(usable(find(order, FIELDS)), (element) => (element.options ? choose(order) : { ok: true, element, takesKeys: true })),
  choose,
  tick: (order) => setBox(order, true),
  untick: (order) => setBox(order, false),
  press: () => ({ ok: true, element: document.activeElement, takesKeys: true }),
  shows,
  hides,
  reads: (order) => {
    const all = [...document.querySelectorAll(order.selector)].map((each) => (each.matches(FIELDS) ? valueOf(each) : textOf(each)));
    return answer(all.length && all.every((each) => each === tidy(order.text)), all.length ? `it reads "${all.join('", "')}"` : "there is no such element");
  },
  hasRow: (order) => answer(hasRow(order), `the rows are: ${rowsOf(order).map((row) => cellsOf(row).join(" | ") || textOf(row)).join("; ") || "none"}`),
  hasNoRow,
  counts: (order) => answer(rowsOf(order).length === Number(order.text), `it has ${rowsOf(order).length}`),
  value: (order) => withFound(find(order, FIELDS), (field) => answer(valueOf(field) === tidy(order.text), `it holds "${field.type === "password" ? "***" : valueOf(field)}"`)),
  enabled: (order) => withFound(find(order, CONTROLS, FIELDS, BOXES), (it) => answer(!isDisabled(it), "it is disabled")),
  disabled: (order) => withFound(find(order, CONTROLS, FIELDS, BOXES), (it) => answer(isDisabled(it), "it is enabled")),
  ticked: (order) => withFound(find(order, BOXES), (box) => answer(isTicked(box), "it is not ticked")),
  unticked: (order) => withFound(find(order, BOXES), (box) => answer(!isTicked(box), "it is ticked")),
  at: (order) => answer(isAt(order.text), `the address is ${location.pathname}${location.search}${location.hash}`),
  title: (order) => answer(tidy(document.title) === tidy(order.text), `the title is "${document.title}"`),
  describe: () => ({
    ok: true,
    text: textOf(document.body ?? document.documentElement),
    values: within(document, "input, textarea").map((field) => `${field.value}\n${field.placeholder}`).join("\n"),
  }),
  blank: (order) => blank(order.texts),
};

function answerTo(order) {
  try {
    return ANSWERS[order.kind](order);
  } catch (error) {
    return { doubt: true, why: error.message }; // such as a selector that is none
  }
}

return {
  isIdle: document.readyState === "complete" && !window.gitLoopIsBusy?.(),
  url: location.href,
  status,
  answers: orders.map(answerTo),
};
