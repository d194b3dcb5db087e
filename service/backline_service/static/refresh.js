// Keeps a page up to date by asking for it again with its ETag. What the reader has picked or typed
// is carried over; if it can't be, the page stays as it is and says that it is behind.

const SOONEST = 4000;
const LATEST = 60000;

const main = () => document.querySelector("main");
const turnOf = (root) => root.querySelector("[data-turn]")?.dataset.turn;
const tickable = (field) => field.type === "radio" || field.type === "checkbox";

function isTouched(field) {
  if (tickable(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const usual = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex !== Math.max(usual, 0);
}

function twinOf(element, root) {
  if (element.id) return root.querySelector(`#${CSS.escape(element.id)}`);
  const alike = (other) =>
    ["name", "value", "href"].every((it) => other.getAttribute(it) === element.getAttribute(it)) &&
    other.textContent === element.textContent;
  return [...root.querySelectorAll(element.tagName)].find(alike);
}

function carryOver(old, fresh) {
  const touched = [...old.querySelectorAll("input, select, textarea")].filter(isTouched);
  return touched.every((field) => {
    const twin = twinOf(field, fresh);
    // The same id may mean something else in another turn.
    if (!twin || (field.name === "choice" && turnOf(old) !== turnOf(fresh))) return false;
    if (tickable(field)) twin.checked = field.checked;
    else twin.value = field.value;
    return twin.value === field.value;
  });
}

function swapIn(page) {
  const [old, fresh, focused] = [main(), page.querySelector("main"), document.activeElement];
  const typing = focused.matches("select, textarea, [type=text], [type=number]");
  if (!fresh || typing || !carryOver(old, fresh)) return false;
  for (const fold of old.querySelectorAll("details[id][open]")) {
    twinOf(fold, fresh)?.setAttribute("open", "");
  }
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!twinOf(sheet, document.head)) document.head.append(sheet);
  }
  const refocus = old.contains(focused) && twinOf(focused, fresh);
  const newTurn = turnOf(old) !== turnOf(fresh) && fresh.querySelector("[name=choice]");
  old.replaceWith(fresh);
  document.title = page.title;
  if (refocus) refocus.focus({ preventScroll: true });
  if (newTurn) scrollTo(0, 0);
  return true;
}

function sayItIsBehind(address) {
  if (document.querySelector(".moved-on")) return;
  const notice = document.createElement("p");
  const link = document.createElement("a");
  Object.assign(link, { href: address, textContent: "Show it as it is now" });
  Object.assign(notice, { className: "notice moved-on", role: "status" });
  notice.append("This page has changed. ", link);
  main().prepend(notice);
}

async function hasChanged(afterSwap) {
  const headers = { "If-None-Match": `"${main().dataset.etag}"` };
  const response = await fetch(location.href, { headers, cache: "no-store" });
  if (response.status !== 200) return false;
  if (!swapIn(new DOMParser().parseFromString(await response.text(), "text/html"))) {
    sayItIsBehind(response.url);
    return false;
  }
  if (response.redirected) history.replaceState(null, "", response.url);
  afterSwap();
  return true;
}

export function keepFresh(afterSwap) {
  let wait = SOONEST;
  let timer;
  let asking = false;

  async function look() {
    clearTimeout(timer);
    if (asking || document.hidden || !main().dataset.etag) return;
    asking = true;
    const changed = await hasChanged(afterSwap).catch(() => false);
    asking = false;
    wait = changed ? SOONEST : Math.min(wait * 1.5, LATEST);
    timer = setTimeout(look, wait);
  }

  timer = setTimeout(look, wait);
  document.addEventListener("visibilitychange", look);
}
