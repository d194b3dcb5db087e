// Small comforts. Every page works without them, and nothing here ever sends a form.

import { keepFresh } from "./refresh.js";

const all = (selector) => document.querySelectorAll(selector);

const FILLERS = {
  zone: () => Intl.DateTimeFormat().resolvedOptions().timeZone?.match(/^(?!Etc).+\/.+/)?.[0] ?? "",
  random: () => crypto.getRandomValues(new Uint32Array(4)).join(" "),
};

function fillBlanks() {
  for (const input of all("[data-fill]")) {
    if (!input.value) input.defaultValue = input.value = FILLERS[input.dataset.fill]();
  }
}

function nameTheChoice() {
  const label = document.querySelector(":is([name=choice], [name=ahead], [name=answer]):checked")?.closest("label");
  const picked = document.querySelector(".picked");
  if (label && picked) {
    picked.textContent = (label.querySelector("input + span") ?? label).textContent.trim();
  }
}

function showTimeLeft() {
  const words = new Intl.RelativeTimeFormat("en");
  for (const time of all("time")) {
    const minutes = (Date.parse(time.dateTime) - Date.now()) / 60000;
    const [unit, length] =
      minutes < 90 ? ["minute", 1] : minutes < 72 * 60 ? ["hour", 60] : ["day", 24 * 60];
    if (minutes >= 1) time.dataset.left = words.format(Math.round(minutes / length), unit);
    else delete time.dataset.left;
  }
}

function showLocalTime() {
  const line = document.getElementById("local-time");
  if (!line) return;
  const typed = document.getElementById("time_zone").value.trim().replaceAll(" ", "_");
  const isTyped = (zone) => `/${zone}`.toLowerCase().endsWith(`/${typed.toLowerCase()}`);
  const timeZone = [...all("#zones option")].map((option) => option.value).find(isTyped);
  line.textContent = "";
  // A browser may not know the newest zones.
  try {
    const time = new Date().toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" });
    if (timeZone) line.textContent = `It is ${time} there now.`;
  } catch {}
}

function offerCopying() {
  for (const button of all("[data-copies]")) {
    button.hidden = !navigator.clipboard;
    button.onclick = async () => {
      await navigator.clipboard.writeText(document.getElementById(button.dataset.copies).value);
      button.textContent = "Copied";
    };
  }
}

function improve() {
  fillBlanks();
  nameTheChoice();
  showTimeLeft();
  showLocalTime();
  offerCopying();
}

improve();
document.addEventListener("change", nameTheChoice);
document.addEventListener("input", showLocalTime);
setInterval(showTimeLeft, 30000);
keepFresh(improve);
