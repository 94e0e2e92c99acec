// The server draws every part of the page. This keeps the line open, puts the parts in, and sends the forms.
// It is ES2018 and no newer, since TVs are slow to get new browsers.
"use strict";

const link = location.pathname.split("/").pop();
const SILENCE_MS = 12000; // the server speaks every 5 seconds
const FIRST_WORD_MS = 2500; // a stream speaks at once, unless a proxy holds it back
const BETWEEN_POLLS_MS = 150;
const RETRY_MS = 1000;
const LONGEST_RETRY_MS = 10000;
const SETTLE_MS = 500;
const SMALLEST_FIT = 0.5;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

// The line

// Gives Firefight's own reply, or null if there was none in time, or only a proxy's.
async function ask(address, options = {}, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), SILENCE_MS);
  try {
    const reply = await fetch(address, { ...options, signal: stop.signal });
    return reply.headers.has("X-Firefight") ? { ok: reply.ok, status: reply.status, text: await reply.text() } : null;
  } catch (error) {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

let hangUp = () => {};
let streamsAreHeld = false;

// A browser has only six connections for a host, so a hidden page lets go of its own.
function connect() {
  hangUp();
  if (document.hidden) return;
  if (streamsAreHeld) poll(false);
  else stream();
}

function stream() {
  const events = new EventSource(`${link}/events`);
  const giveUp = (wasSilent) => {
    hangUp();
    poll(wasSilent);
  };
  let timer = setTimeout(giveUp, FIRST_WORD_MS, true);
  hangUp = () => {
    events.close();
    clearTimeout(timer);
  };
  events.onerror = () => giveUp(false);
  events.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, SILENCE_MS, false);
    hear(JSON.parse(data));
  };
}

// A page that lost its stream while the GM was still there goes on polling, so that it takes no other page's place.
async function poll(streamWasSilent) {
  let [isOver, stop, have, failures] = [false, null, "", 0];
  hangUp = () => {
    isOver = true;
    stop.abort();
  };
  while (!isOver) {
    stop = new AbortController();
    const reply = await ask(`${link}/news?have=${have}`, {}, stop);
    if (isOver) return;
    if (reply && reply.ok) {
      const news = JSON.parse(reply.text);
      hear(news.parts);
      if (failures && !streamsAreHeld) return connect();
      streamsAreHeld = streamsAreHeld || streamWasSilent;
      [have, failures] = [news.have, 0];
      await pause(BETWEEN_POLLS_MS);
    } else {
      document.body.classList.add("lost");
      document.body.classList.toggle("gone", Boolean(reply) && reply.status === 404);
      say("line", reply ? reply.text : "The GM's computer is out of reach. Trying again…");
      have = "";
      await pause(Math.min(RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
    }
  }
}

function hear(parts) {
  say("line", "");
  document.body.classList.remove("lost", "gone");
  Object.entries(parts).forEach(([id, html]) => put(byId(id), html));
  if (Object.keys(parts).length) fitTheTable();
}

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);

// The parts

const drawn = new Map();
const dataOf = (part, name) => all(`[data-${name}]`, part).map((one) => one.dataset[name]).join();
const screenOf = (part) => `${dataOf(part, "screen")} ${dataOf(part, "ticket")}`;

let lastProposal = new Map(); // a proposal that is turned down comes back as it was filled in

function put(part, html) {
  if (!part || drawn.get(part) === html) return;
  drawn.set(part, html);
  const [was, filled, buzzing] = [screenOf(part), filledIn(part), part.querySelector("[data-buzz]")];
  if (dataOf(part, "screen") === "offers") lastProposal = filled;
  part.innerHTML = html;
  const isNew = was !== screenOf(part);
  if (!isNew) fillIn(part, filled);
  else if (part.querySelector("[data-turned-down]")) fillIn(part, lastProposal);
  if (isNew) beginScreen(part);
  if (part.querySelector("[data-buzz]") && (isNew || !buzzing) && navigator.vibrate) navigator.vibrate(150);
  tidy(part);
}

function beginScreen(hand) {
  settle();
  document.body.classList.remove("folded");
  if (hand.children.length || byId("refusal").textContent === NO_REPLY) say("refusal", "");
  if (dataOf(hand, "screen") === "offers") document.querySelector("main").scrollTop = 0;
}

// Buttons that have just moved under the thumb take no taps for a moment, so a double tap counts once.
let settling;

function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

// What a player has half filled in outlives a redrawing of the same question or turn.
const controls = (part) => all("input:not([type=hidden]), select", part);
const isTicked = (control) => ["radio", "checkbox"].includes(control.type);
const nameOf = (control, place) =>
  [control.form && control.form.dataset.tab, control.name, isTicked(control) ? control.value : control.dataset.sides && place].join();

function filledIn(part) {
  return new Map(controls(part).map((one, place) => [nameOf(one, place), isTicked(one) ? one.checked : one.value]));
}

function fillIn(part, filled) {
  for (const pass of ["[data-several]", "*"]) {
    controls(part).forEach((one, place) => {
      const value = filled.get(nameOf(one, place));
      const isGone = one.options && ![...one.options].some((option) => option.value === value);
      if (value !== undefined && !isGone && one.matches(pass)) one[isTicked(one) ? "checked" : "value"] = value;
    });
    tidy(part);
  }
}

function tidy(part) {
  const tab = part.querySelector("[name=tab]:checked, select[name=tab]");
  all("[data-tab]", part).forEach((form, place) => (form.hidden = tab ? form.dataset.tab !== tab.value : place > 0));
  for (const several of all("[data-several]", part)) {
    all(".targets input", several.form).forEach((one) => (one.type = several.checked ? "checkbox" : "radio"));
  }
  for (const slots of all(".slots", part)) {
    const form = slots.closest("form");
    const empty = all("input", slots).find((slot) => !slot.value);
    const sides = (empty || slots.lastElementChild).dataset.sides;
    all("input", slots).forEach((slot) => slot.classList.toggle("due", slot === empty));
    if (empty) slots.scrollTop = empty.offsetTop - slots.firstElementChild.offsetTop - empty.offsetHeight;
    all(".faces", form).forEach((faces) => (faces.hidden = faces.dataset.sides !== sides));
    form.querySelector(".main").disabled = Boolean(empty);
  }
  all(".chip input", part).forEach((one) => one.parentElement.classList.toggle("ticked", one.checked));
  for (const seat of all(".seats button:disabled", part).filter((one) => ownSeat(one.value))) {
    seat.disabled = false;
    seat.querySelector("small").textContent = "yours";
    part.querySelector(".as-well").hidden = false;
  }
  const acting = part.querySelector("[aria-current]");
  if (acting) acting.parentElement.scrollLeft = acting.offsetLeft - 48;
}

// Nobody can scroll a TV, so its print shrinks until everyone is in view.
function fitTheTable() {
  const [root, main] = [document.documentElement, document.querySelector("main")];
  if (!root.classList.contains("table")) return;
  for (let fit = 1; fit >= SMALLEST_FIT; fit -= 0.04) {
    root.style.setProperty("--fit", fit);
    if (main.scrollHeight <= main.clientHeight) return;
  }
}

window.addEventListener("resize", fitTheTable);
window.addEventListener("load", fitTheTable);

document.addEventListener("change", ({ target }) => {
  if (target.name === "tab") document.body.classList.remove("folded");
  if (target.name === "tab" && isTicked(target)) settle();
  tidy(target.closest("#hand, #seats"));
});

let pressed; // old browsers do not say which button sent a form

document.addEventListener("click", ({ target }) => {
  pressed = target.closest("button");
  if (target.closest(".faces button")) {
    const slots = all(".slots input", pressed.form);
    (slots.find((slot) => !slot.value) || slots[slots.length - 1]).value = pressed.value;
  } else if (target.matches(".slots input")) {
    target.value = "";
  } else if (target.matches(".fold")) {
    document.body.classList.toggle("folded");
    settle();
  } else return;
  tidy(byId("hand"));
});

// The seats

const unstored = new Map();

function stored(name, value) {
  if (value !== undefined) unstored.set(name, value);
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch (error) {
    return unstored.get(name); // storage is switched off, and the seat's own address still holds it
  }
}

const ASKED_FOR = "?";
const ownSeat = (name, secret) => stored(`${link} ${name}`, secret);
const newSecret = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");

// The server knows this phone by its secret, so the same tap finds the seat again after a reply is lost.
async function take(body) {
  const name = body.get("name");
  const secret = ownSeat(name);
  const seat = secret && secret !== ASKED_FOR && (await ask(`${secret}/view.json`));
  if (seat && seat.ok) return { ok: true, text: secret };
  body.set("phone", stored("phone") || stored("phone", newSecret()));
  if (!secret) ownSeat(name, ASKED_FOR);
  const reply = (await post("take", body)) || (await post("take", body));
  if (reply && reply.ok && !body.has("as-well")) all(".seats button").forEach((other) => ownSeat(other.value, ""));
  if (reply) ownSeat(name, reply.ok ? reply.text : "");
  return reply;
}

// The forms

const NO_REPLY = "No reply came from the GM's computer. It is safe to tap again.";
let isSending = false;

// With no referrer at all, some browsers would hide the Origin that the server checks.
const post = (what, body) => ask(`${link}/${what}`, { method: "POST", body, referrer: "", referrerPolicy: "same-origin" });

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const [what, body, screen] = [form.dataset.send, new URLSearchParams(new FormData(form)), screenOf(byId("hand"))];
  if (isSending || document.body.classList.contains("settling")) return;
  if (pressed && pressed.form === form && pressed.name) body.set(pressed.name, pressed.value);
  isSending = true;
  say("refusal", "");
  const reply = await (what === "take" ? take(body) : post(what, body));
  isSending = false;
  if (!reply) {
    if (screen === screenOf(byId("hand"))) say("refusal", NO_REPLY);
  } else if (!reply.ok) {
    say("refusal", reply.text);
    settle();
  } else if (what === "take") {
    location.assign(reply.text);
  } else if (what === "leave") {
    stored(`${reply.text} ${form.dataset.name}`, "");
    location.replace(reply.text);
  } else settle();
});

byId("refusal").addEventListener("click", () => say("refusal", ""));
settle();
tidy(document.body);
connect();
