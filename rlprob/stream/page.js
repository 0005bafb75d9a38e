"use strict";

const RECONNECT_MS = 1000;
const STALE_MS = 3000; // a blip does not blank the page, but an old number must not stay on it
const RESULT_MS = 20000;

const options = new URLSearchParams(location.search);
const switchedOn = (name, otherwise) =>
  options.has(name) ? !["0", "false", "no", "off"].includes(options.get(name)) : otherwise;
const languages = JSON.parse(document.getElementById("languages").textContent);
const wanted = (options.get("lang") || navigator.language).toLowerCase();
const language = Object.keys(languages).find((code) => wanted.startsWith(code)) ?? "en";
const { words, labels: labelWords, decimalPoint } = languages[language];
const calm = switchedOn("calm", false);
const numberOnly = options.get("layout") === "number";
const showsSession = switchedOn("session", !numberOnly);

const EMPTY = { forecast: null, result: null, session: null };
let state = EMPTY;
let resultTimer, staleTimer;

const element = (id) => document.getElementById(id);
const percent = (probability) => Math.min(99, Math.max(1, Math.round(100 * probability)));
const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "±0");
const winOf = (forecast) => (calm && Number.isFinite(forecast.calm_win) ? forecast.calm_win : forecast.win);
const tr = (template, values) => (words[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
const numbers = (...values) => values.every(Number.isFinite);
const isDecided = (result) => [0, 1].includes(result.winner);
const hasBoard = (line) =>
  [0, 1].includes(line.team) && Array.isArray(line.score) && numbers(line.score[0], line.score[1]);

function write(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if (element(id).textContent !== String(text)) element(id).textContent = text;
  }
}

// The state after a line. One that is unknown or incomplete changes nothing.
function after(line) {
  const { forecast, result } = state;
  if (line.type === "forecast" && hasBoard(line) && numbers(line.win, line.clock, line.prematch)) {
    return { ...state, forecast: line, result: null };
  }
  if (line.type === "result" && hasBoard(line)) {
    clearTimeout(resultTimer);
    resultTimer = setTimeout(() => state.result && show({ ...EMPTY, session: state.session }), RESULT_MS);
    return { ...state, forecast: forecast?.match === line.match ? forecast : null, result: line };
  }
  if (line.type === "session" && numbers(line.wins, line.losses, line.streak, line.expected_wins)) {
    return { ...state, session: line };
  }
  if (line.type === "status" && line.code !== "match" && !result) return { ...state, forecast: null };
  return state;
}

function show(next) {
  state = next;
  const { forecast, result, session } = state;
  const board = result ?? forecast;
  element("match").hidden = !board;
  element("session").hidden = !(showsSession && session && session.wins + session.losses > 0);
  element("panel").hidden = element("match").hidden && element("session").hidden;
  if (session) showSession(session);
  if (!board) return;
  element("panel").classList.toggle("orange", board.team === 1);
  element("panel").classList.toggle("ended", Boolean(result));
  element("bar").classList.toggle("void", Boolean(result) && !isDecided(result));
  write({
    mode: board.mode ?? "",
    ours: board.score[board.team],
    theirs: board.score[1 - board.team],
    kickoff: forecast ? tr("{percent}% at kickoff", { percent: percent(forecast.prematch) }) : "",
  });
  const labels = Array.isArray(forecast?.labels) ? forecast.labels : [];
  if (result) showResult(result, labels);
  else showForecast(forecast, labels);
}

function showForecast(forecast, labels) {
  const win = percent(winOf(forecast));
  const seconds = Math.max(0, Math.round(forecast.clock));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const swing = Number.isFinite(forecast.swing) ? Math.round(forecast.swing) : null;
  write({
    caption: labels.includes("spectating") ? tr("Blue to win") : tr("Win chance"),
    number: win,
    unit: "%",
    swing: swing === null ? "" : signed(swing),
    clock: forecast.overtime ? `${tr("OT")} +${clock}` : clock,
    label: Object.entries(labelWords).find(([label]) => labels.includes(label))?.[1] ?? "",
  });
  element("swing").classList.toggle("down", swing < 0);
  element("share").style.setProperty("--win", win);
}

function showResult(result, labels) {
  const decided = isDecided(result);
  const won = result.winner === result.team;
  let outcome = won ? tr("Victory") : tr("Defeat");
  if (!decided) outcome = tr("No result");
  else if (labels.includes("spectating")) outcome = result.winner ? tr("Orange wins") : tr("Blue wins");
  write({
    caption: result.ending === "forfeit" ? tr("By forfeit") : tr("Final"),
    number: outcome,
    unit: "",
    swing: "",
    clock: "",
    label: "",
  });
  element("number").classList.toggle("long", outcome.length > 8);
  element("share").style.setProperty("--win", decided ? 100 * won : 50);
}

function showSession({ wins, losses, streak, expected_wins, mmr_change }) {
  const changes = Object.entries(mmr_change ?? {}).filter(([, change]) => Number.isFinite(change));
  const each = changes.sort().map(([mode, change]) => `${mode} ${signed(Math.round(change))}`);
  const count = Math.abs(streak);
  const run = streak > 0 ? tr("{count} wins in a row", { count }) : tr("{count} losses in a row", { count });
  const expected = expected_wins.toFixed(1).replace(".", decimalPoint);
  write({
    tonight: tr("Tonight"),
    record: tr("{wins} W – {losses} L", { wins, losses }),
    streak: count > 1 ? run : "",
    expected: expected_wins < 2 // a singular in some languages
      ? tr("{under_two} wins expected", { under_two: expected })
      : tr("{wins} wins expected", { wins: expected }),
    mmr: each.length ? `MMR ${each.join(" · ")}` : "",
  });
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}/feed`);
  socket.onopen = () => {
    state = EMPTY; // the feed begins with all that still holds
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(staleTimer);
    staleTimer = undefined;
    show(after(JSON.parse(data)));
  };
  socket.onclose = () => {
    staleTimer ??= setTimeout(() => show(EMPTY), STALE_MS);
    setTimeout(connect, RECONNECT_MS);
  };
}

const root = document.documentElement;
root.lang = language;
root.classList.toggle("colour-blind", options.get("palette") === "colour-blind");
root.classList.toggle("number", numberOnly);
root.classList.toggle("screen", switchedOn("screen", false));
root.style.setProperty("--scale", Math.min(400, Math.max(50, Number(options.get("scale")) || 100)) / 100);
show(EMPTY);
connect();
