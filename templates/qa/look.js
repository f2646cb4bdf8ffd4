// The body of a function that WebDriver runs in the page. It answers a list of orders as a person
// would, by what can be seen. An answer has `ok`, and else `why`; `doubt` means that the plan is
// unclear and not that the app is wrong. An action's answer has the `element` to use.
const [orders, inPart, arrival] = arguments;
const { responseStatus: status = 0, redirectCount = 0 } = performance.getEntriesByType("navigation")[0] ?? {};

const BUTTONS = "button, summary, input[type=button], input[type=submit], input[type=reset], input[type=image], [role=button]";
const LINKS = "a[href], [role=link]";
const CONTROLS = `${BUTTONS}, ${LINKS}, [role=tab], [role=menuitem], [role=option]`;
const FRAMES = "iframe, frame, object, embed";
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

const overlap = (a, b, [from, to]) => ({ ...a, [from]: Math.max(a[from], b[from]), [to]: Math.min(a[to], b[to]) });
const hasArea = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
const AXES = [
  { sides: ["left", "right"], overflow: "overflowX", scrolled: "scrollLeft", extent: "scrollWidth" },
  { sides: ["top", "bottom"], overflow: "overflowY", scrolled: "scrollTop", extent: "scrollHeight" },
];

// What is left of a box behind a window. Where a person can scroll it into that, the window itself.
function clip(box, window, holder, { sides, scrolled, extent }, canScroll) {
  const [from, to] = sides;
  if (!canScroll) return overlap(box, window, sides);
  const start = window[from] - holder[scrolled];
  const isBackwards = holder[scrolled] < 0 || (from === "left" && getComputedStyle(holder).direction === "rtl");
  const reach = { [from]: isBackwards ? window[to] - holder[scrolled] - holder[extent] : start, [to]: start + Math.max(holder[extent], window[to] - window[from]) };
  const inside = overlap(box, reach, sides);
  return inside[to] - inside[from] > 1 ? { ...box, [from]: window[from], [to]: window[to] } : inside;
}

// Whether some of a box, which the element holds, is on the screen or can be scrolled there.
function canBeSeen({ left, right, top, bottom }, element) {
  const { documentElement: root, body, scrollingElement } = element.ownerDocument;
  const page = scrollingElement ?? root;
  let box = { left, right, top, bottom };
  let position = "static";
  for (let holder = element; holder && holder !== root && hasArea(box); holder = parentOf(holder)) {
    const style = getComputedStyle(holder);
    const holdsIt = style.transform !== "none" || (position !== "fixed" && (position !== "absolute" || style.position !== "static"));
    if (/^inset\((50|100)%/.test(style.clipPath) || style.clip === "rect(0px, 0px, 0px, 0px)") return false;
    if (!holdsIt || style.display === "contents") continue;
    position = style.position;
    for (const axis of holder === body || style.display === "inline" ? [] : AXES)
      if (style[axis.overflow] !== "visible") box = clip(box, holder.getBoundingClientRect(), holder, axis, /auto|scroll/.test(style[axis.overflow]));
  }
  // A page that has stopped scrolling down behind a dialog still has what is down there.
  const screen = { left: 0, top: 0, right: page.clientWidth, bottom: page.clientHeight };
  const cutsSideways = [root, body].some((each) => each && /hidden|clip/.test(getComputedStyle(each).overflowX));
  for (const axis of AXES) box = clip(box, screen, page, axis, position !== "fixed" && !(cutsSideways && axis === AXES[0]));
  return hasArea(box);
}

const seenNodes = new Map();
function isSeen(node) {
  if (!seenNodes.has(node)) {
    const isText = node.nodeType === Node.TEXT_NODE;
    const range = node.ownerDocument.createRange();
    range.selectNodeContents(node);
    const boxes = [...(isText ? [] : node.getClientRects()), ...range.getClientRects()];
    const holder = isText ? parentOf(node) : node;
    const style = getComputedStyle(holder);
    const hasNoInk = isText && /^rgba.*, 0\)$/.test(style.webkitTextFillColor) && !style.backgroundClip.includes("text");
    seenNodes.set(node, !hasNoInk && boxes.some((box) => canBeSeen(box, holder)));
  }
  return seenNodes.get(node);
}

// Unlike innerText, without the options of a closed list, and without what is transparent.
function rawText(node, counts) {
  if (node.matches("select, input") && !counts(node)) return " ";
  if (node.matches("select")) return ` ${[...node.selectedOptions].map((each) => each.label).join(" ")} `;
  if (node.matches("input")) return node.matches(CONTROLS) ? ` ${node.value} ` : " ";
  if (node.matches("textarea, br")) return " ";
  const showsText = isShown(node) && !node.matches("details:not([open])");
  const inner = [...childrenOf(node)].map((child) => {
    if (child.nodeType === Node.TEXT_NODE) return showsText && (!child.data.trim() || counts(child)) ? child.data : "";
    const isThere = child.nodeType === Node.ELEMENT_NODE && getComputedStyle(child).display !== "none";
    return isThere && (isShown(child) || !child.matches("select, input")) ? rawText(child, counts) : "";
  });
  return getComputedStyle(node).display === "inline" ? inner.join("") : ` ${inner.join("")} `;
}
const textOf = (element) => tidy(rawText(element, isSeen));
// A name counts even if it is written only for screen readers.
const wordsOf = (element, except) => tidy(rawText(element, (node) => !except?.contains(node)));

// The scope, and the page of each frame in it. A frame that cannot be read is null.
const withFrames = (scope) => [scope, ...within(scope, FRAMES).flatMap((frame) => (frame.contentDocument ? withFrames(frame.contentDocument.documentElement) : [null]))];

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
    ...[...(element.labels ?? [])].map((label) => wordsOf(label, element)),
    byId.map((label) => label?.textContent ?? "").join(" "),
    ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name) ?? ""),
    element.matches(FIELDS) ? "" : wordsOf(element),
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
      return { doubt: true, why: `${found.length} things are named "${order.name}"; add its role, such as button, or say where, as in: in the row "..."` };
    if (found.length) return { ok: true, element: found[0] };
  }
  const fields = kinds[0] === FIELDS ? scopes.flatMap((scope) => within(scope, FIELDS)).map((field) => namesOf(field).find(Boolean)) : [];
  const others = fields.some(Boolean) ? `; its fields are "${fields.filter(Boolean).join('", "')}"` : "";
  return { doubt: order.isGuess, why: `${order.role ? `no ${order.role}` : "nothing"} is named "${order.name}" in ${whereOf(order)}${order.isGuess ? "; put the name in quotes" : ""}${others}` };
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
function isShownIn(scope, text) {
  const isIt = (element) => plain(textOf(element)) === plain(text);
  return patternOf(text, inPart ? "iu" : "u").test(textOf(scope)) || (hasText(textOf(scope), text) && [scope, ...within(scope, "*")].some(isIt));
}

function shows(order) {
  const isThere = scopesOf(order).some((scope) => (order.text === null ? isSeen(scope) : isShownIn(scope, order.text)));
  if (!isThere && order.text !== null && order.part?.toLowerCase() === "list" && !order.place && isShownIn(document.body, order.text))
    return { doubt: true, why: `the page shows "${order.text}", but in nothing that is marked up as a list` };
  return answer(isThere, `${whereOf(order)} ${order.text === null ? "cannot be seen" : `does not show "${order.text}"`}`);
}

const pathOf = (url) => url.pathname.replace(/\/$/, "");

function isAt(text) {
  const wanted = new URL(text);
  return wanted.origin === location.origin && pathOf(wanted) === pathOf(location) && ["search", "hash"].every((part) => !wanted[part] || wanted[part] === location[part]);
}

// A form may lead anywhere, so after one it is enough that the plan says what the page must show.
function isAstray() {
  const says = (...kinds) => orders.some(({ kind }) => kinds.includes(kind));
  if (!arrival.opened || pathOf(new URL(arrival.opened)) === pathOf(location) || says("at")) return false;
  return !arrival.hasActed || (redirectCount > 0 && !says("shows", "hasRow", "title"));
}

// An error page, the login page, and a part that is not there all lack everything.
function absence(order, { found = true, texts = [] } = {}) {
  const doubt = (why) => ({ doubt: true, why });
  if (status < 200 || status > 299) return doubt(`the page came with status ${status}, so it shows no absence; say what it must show`);
  if (isAstray()) return doubt(`it was redirected; if that is right, add: the URL is \`${location.pathname}\``);
  if (!found) return doubt(`${order.kind === "hides" ? whereOf(order) : "a table or list"} is not there; say what is shown in its place`);
  const frames = texts.length ? scopesOf(order).flatMap((scope) => withFrames(scope).slice(1)) : [];
  if (frames.includes(null)) return doubt("it has a frame that cannot be read");
  const framed = texts.find((text) => frames.some((frame) => hasText(textOf(frame), text)));
  return framed ? doubt(`a frame shows "${framed}"`) : { ok: true };
}

function hides(order) {
  const scopes = scopesOf(order);
  if (order.text === null) return scopes.some(isSeen) ? { why: `${whereOf(order)} can be seen` } : absence(order);
  const scope = scopes.find((each) => hasText(textOf(each), order.text));
  if (!scope) return absence(order, { found: scopes.length > 0, texts: [order.text] });
  const [holder = scope] = innermost(within(scope, "*").filter((each) => hasText(textOf(each), order.text)));
  return { why: `${whereOf(order)} shows "${textOf(holder)}"` };
}

const isHeading = (row) => row.closest("thead") || (row.matches("tr") && !row.querySelector("td"));
const rowsOf = (order) => [...new Set(scopesOf(order).flatMap((scope) => within(scope, PARTS.row)))].filter((row) => !isHeading(row) && isSeen(row));
const hasRow = (order) => rowsOf(order).some((row) => order.texts.every((text) => hasCell(row, text)));
const hasList = (order) => scopesOf(order).some((scope) => scope.matches(`${PARTS.list}, tbody`) || within(scope, PARTS.list).length);

// It may be a row that is not marked up as one, or several texts that are each a row.
function hasNoRow(order) {
  if (hasRow(order)) return { why: "there is such a row" };
  const isIn = (scope, text) => isShownIn(scope, text) || within(scope, FIELDS).some((field) => hasText(valueOf(field), text));
  const left = order.texts.find((text) => scopesOf(order).some((scope) => isIn(scope, text)));
  if (left) return { doubt: true, why: `no row is just that, but ${whereOf(order)} shows "${left}"; say where, as in: the table has no row with "${left}"` };
  return absence(order, { found: hasList(order), texts: order.texts });
}

function counts(order) {
  const { length } = rowsOf(order);
  if (length !== Number(order.text)) return length || hasList(order) || !scopesOf(order).length ? { why: `it has ${length}` } : { doubt: true, why: "it is not marked up as a table or a list" };
  return length ? { ok: true } : absence(order, { found: hasList(order) });
}

const allPages = () => withFrames(document.documentElement);

// For a screenshot. The page is not used again.
function blank(secrets) {
  const hide = (text) => secrets.reduce((rest, secret) => rest.split(secret).join("***"), text);
  for (const element of allPages().flatMap((page) => (page ? within(page, "*") : []))) {
    if (element.matches("input, textarea") && hide(element.value) !== element.value) element.value = "";
    if (element.placeholder) element.placeholder = hide(element.placeholder);
    for (const option of element.selectedOptions ?? []) option.label = hide(option.label);
    for (const child of childrenOf(element)) if (child.nodeType === Node.TEXT_NODE && hide(child.data) !== child.data) child.data = hide(child.data);
  }
  return { ok: true };
}

// Where to look for each role that a step may name. A link may be drawn as a button.
const ROLES = {
  button: [BUTTONS, "a.button, a.btn"],
  link: [LINKS],
  tab: ["[role=tab]", CONTROLS],
  checkbox: [BOXES],
};

const ANSWERS = {
  click: (order) => usable(find(order, ...(ROLES[order.role?.toLowerCase()] ?? [CONTROLS, BOXES, FIELDS, "*"]))),
  fill: (order) => withFound(usable(find(order, FIELDS)), (element) => (element.options ? choose(order) : { ok: true, element, takesKeys: true })),
  choose,
  tick: (order) => setBox(order, true),
  untick: (order) => setBox(order, false),
  press: () => ({ ok: true, element: document.activeElement, takesKeys: true }),
  shows,
  hides,
  reads: (order) => {
    const all = [...document.querySelectorAll(order.selector)].map((each) => (each.matches(FIELDS) ? valueOf(each) : textOf(each)));
    if (!all.length || all.some((each) => each !== tidy(order.text))) return { why: all.length ? `it reads "${all.join('", "')}"` : "there is no such element" };
    return order.text ? { ok: true } : absence(order);
  },
  hasRow: (order) => answer(hasRow(order), `the rows are: ${rowsOf(order).map((row) => cellsOf(row).join(" | ") || textOf(row)).join("; ") || "none"}`),
  hasNoRow,
  counts,
  value: (order) => withFound(find(order, FIELDS), (field) => answer(valueOf(field) === tidy(order.text), `it holds "${field.type === "password" ? "***" : valueOf(field)}"`)),
  enabled: (order) => withFound(find(order, BUTTONS, CONTROLS, FIELDS, BOXES), (it) => answer(!isDisabled(it), "it is disabled")),
  disabled: (order) => withFound(find(order, BUTTONS, CONTROLS, FIELDS, BOXES), (it) => answer(isDisabled(it), "it is enabled")),
  ticked: (order) => withFound(find(order, BOXES), (box) => answer(isTicked(box), "it is not ticked")),
  unticked: (order) => withFound(find(order, BOXES), (box) => answer(!isTicked(box), "it is ticked")),
  at: (order) => answer(isAt(order.text), `the address is ${location.pathname}${location.search}${location.hash}`),
  title: (order) => answer(tidy(document.title) === tidy(order.text), `the title is "${document.title}"`),
  describe: () => ({
    ok: true,
    text: textOf(document.body ?? document.documentElement),
    // All that a picture may hold; null if that cannot be told.
    pictured: allPages().includes(null)
      ? null
      : allPages()
          .flatMap((page) => [wordsOf(page), ...within(page, "input, textarea").map((field) => `${field.value}\n${field.placeholder}`)])
          .join("\n"),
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
