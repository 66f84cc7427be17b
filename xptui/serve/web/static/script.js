// Keeps a page up with the campaign, and sends its forms without leaving it. Every figure comes from the server.
"use strict";

const DOUBLE_TAP_MS = 700, SILENCE_MS = 40000, NOTICE_MS = 6000, LEAST_FIT = 0.5;
const byId = (id) => document.getElementById(id);
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
let queue = Promise.resolve(), refreshDue = false, previewsDue = 0, deafUntil = 0;
let events = null, silence = 0, fading = 0;

// Make `old` like `fresh`, and keep the elements that stay, with their focus and what is typed in them.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const key = (node) => node.nodeName + ((node.getAttribute && node.getAttribute("id")) || "");
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((each) => key(each) === key(child));
    if (at < 0) return child;
    morph(spare[at], child);
    return spare.splice(at, 1)[0];
  });
  spare.forEach((each) => each.remove());
  wanted.forEach((each, at) => old.childNodes[at] === each || old.insertBefore(each, old.childNodes[at] || null));
}

function say(content) {
  byId("notice").textContent = "";
  byId("notice").append(Object.assign(document.createElement("p"), { textContent: content }));
  fade();
}

function fade() {
  clearTimeout(fading);
  const notice = byId("notice");
  fading = setTimeout(() => (notice.textContent = ""), NOTICE_MS + 40 * notice.textContent.length);
}

async function load(url, body) {
  const patience = new AbortController(), timer = setTimeout(() => patience.abort(), SILENCE_MS);
  const response = await fetch(url, { method: body ? "POST" : "GET", body, signal: patience.signal });
  const text = await response.text(), fresh = new DOMParser().parseFromString(text, "text/html");
  clearTimeout(timer);
  await parsed;
  if (!fresh.getElementById("page")) return say(response.status < 500 ? text : "That did not work. Try again.");
  const news = () => document.querySelector("[data-arrive]") || document.querySelector("main"), before = news();
  morph(byId("page"), fresh.getElementById("page"));
  document.title = fresh.title;
  history.replaceState(null, "", response.url);
  if (news() !== before) {
    scrollTo(0, 0);
    news().focus({ preventScroll: true });
  }
  const notice = fresh.querySelector("#notice p");
  if (notice) {
    byId("notice").textContent = "";
    byId("notice").append(notice);
    fade();
  }
  find();
  fit();
  listen();
}

// One request at a time, so that each is made from the page that the one before it left.
function inTurn(work, failed) {
  queue = queue.then(work).catch(failed);
}

function refresh() {
  if (refreshDue) return;
  refreshDue = true;
  inTurn(() => {
    refreshDue = false;
    if (byId("join")) return;
    const typed = byId("form") && new URLSearchParams(new FormData(byId("form")));
    if (typed) typed.delete("once");
    return load(location.href, typed);
  }, lost);
}

function lost() {
  byId("link").textContent = "Not connected. Trying again…";
  reconnectIn(2000);
}

function reconnectIn(ms) {
  clearTimeout(silence);
  silence = setTimeout(() => listen(true), ms);
}

// A hidden page lets go of its connection. Each new connection begins with a change, and so catches up.
function listen(anew) {
  const follows = () => byId("page")?.dataset.follows, wanted = follows() && !document.hidden;
  if (events && (anew || !wanted)) events = events.close();
  if (events || !wanted) return;
  events = new EventSource("/events");
  reconnectIn(SILENCE_MS);
  events.onmessage = ({ data }) => {
    byId("link").textContent = "";
    reconnectIn(SILENCE_MS);
    if (data.split(" ").some((what) => follows().includes(what))) refresh();
  };
  events.onerror = ({ target }) => {
    if (target.readyState === EventSource.CLOSED) refresh();
    if (follows()) lost();
  };
}

function find() {
  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const words = byId("find") ? plain(byId("find").value).split(" ") : [];
  for (const row of document.querySelectorAll("[data-name]"))
    row.hidden = !words.every((word) => plain(row.dataset.name).includes(word));
  if (byId("join")) byId("link").textContent = "";
}

// No one scrolls a TV, so what is too long is drawn smaller, and then shown by its end.
function fit() {
  for (const box of document.querySelectorAll(".tv [data-fit]")) {
    box.style.removeProperty("--fit");
    for (let size = 1, tries = 4; tries-- && size > LEAST_FIT; ) {
      const room = Math.min((box.clientHeight + 2) / box.scrollHeight, box.clientWidth / box.scrollWidth);
      if (!(room < 1)) break;
      box.style.setProperty("--fit", (size = Math.max(LEAST_FIT, size * room ** 0.8 - 0.02)));
    }
    if (box.id !== "party") box.scrollTop = box.scrollHeight;
  }
}

// A link's code leaves the address bar at once, and the form for it is not drawn meanwhile.
function joinByLink() {
  const code = location.hash.slice(1), root = document.documentElement;
  if (!code || location.pathname !== "/join") return;
  history.replaceState(null, "", "/join");
  root.hidden = true;
  inTurn(() => load("/join", new URLSearchParams({ code })), () => say("The table cannot be reached."));
  inTurn(() => ((root.hidden = false), fit()));
}

addEventListener("submit", (event) => {
  const form = event.target, button = event.submitter, once = "once" in form.dataset;
  if (form.method !== "post") return;
  event.preventDefault();
  if (Date.now() < deafUntil) return;
  const body = new URLSearchParams(new FormData(form));
  if (button && button.name) body.set(button.name, button.value);
  if (once) deafUntil = Infinity;
  const previewing = previewsDue;
  inTurn(async () => {
    // The figures agreed to are those that were on the page at the tap, or those of what was typed just before it.
    if (previewing && form.elements.shown) body.set("shown", form.elements.shown.value);
    const token = document.querySelector("[name=once]");
    if (token && body.has("once")) body.set("once", token.value);
    try {
      await load(byId("join") ? "/join" : location.href, body);
    } finally {
      if (once) deafUntil = Date.now() + DOUBLE_TAP_MS;
    }
  }, () => (say("No answer came. Check whether that was done before you try again."), lost()));
});

addEventListener("click", (event) => {
  if (event.detail > 1 && Date.now() < deafUntil) event.preventDefault();
  const link = event.target.closest("a[data-stay]");
  if (link && !event.defaultPrevented) {
    event.preventDefault();
    inTurn(() => load(link.href), lost);
  }
  if (event.target.closest("#notice")) byId("notice").textContent = "";
}, true);

addEventListener("input", ({ target }) => {
  if (target.id === "find") return find();
  if (!target.closest("#form")) return;
  previewsDue++;
  refresh();
  inTurn(() => previewsDue--);
});

addEventListener("resize", fit);
addEventListener("hashchange", joinByLink);
addEventListener("pagehide", () => events && (events = events.close()));
for (const waking of ["visibilitychange", "online"]) addEventListener(waking, () => listen(true));
addEventListener("pageshow", () => (listen(), fit(), fade()));
joinByLink();
