// Sound: effects, a room's ambience, the mute, and captions. A sound that cannot be played leaves only its caption.

import { address } from "../addresses.js";
import { button, fill, h, icon } from "../dom.js";
import { say } from "../labels.js";
import { isMuted, rememberMuted } from "../shelf.js";
import { iconButton } from "./parts.js";

// Low enough that a melody, which may be a clue, is heard over it.
const AMBIENCE_VOLUME = 0.4;
const AMBIENCE_FADE_SECONDS = 0.3;

export class Speaker {
  #context = null;
  #buffers = new Map();
  #playing = new Set();
  #silences = 0; // counted, so that a sound which was still loading when it was stopped never starts
  #ambience = null;
  #loop = null;
  #signal;

  constructor(signal) {
    this.#signal = signal;
    // A browser lets sound start only once the player has touched the page.
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#wake(), { signal, capture: true });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    signal.addEventListener("abort", () => this.#context?.close().catch(staySilent));
  }

  /** Play sounds one after another, in place of any that are playing. */
  async play(...sounds) {
    if (!sounds.length) return;
    this.stop();
    const silences = this.#silences;
    const buffers = await Promise.all(sounds.map((sound) => this.load(sound)));
    if (silences !== this.#silences) return;
    let start = this.#context?.currentTime;
    for (const buffer of buffers.filter(Boolean)) {
      this.#start(buffer, start);
      start += buffer.duration;
    }
  }

  /** Play a sound over any others, as one note rings on under the next. */
  async strike(sound) {
    const buffer = await this.load(sound);
    if (buffer) this.#start(buffer, 0);
  }

  /** Stop everything but the ambience. */
  stop() {
    this.#silences++;
    for (const source of this.#playing) source.stop();
  }

  /** Loop a sound, or none. */
  setAmbience(sound) {
    if (sound?.sound === this.#ambience?.sound) return;
    this.#ambience = sound;
    this.#restartLoop();
  }

  /** Resolves to the decoded sound, or to null if it cannot or may not be played. */
  async load({ sound: name }) {
    if (isMuted() || this.#signal.aborted || !window.AudioContext) return null;
    if (navigator.userActivation?.hasBeenActive === false) return null;
    this.#context ??= new AudioContext();
    if (!this.#buffers.has(name)) this.#buffers.set(name, this.#decode(name));
    return this.#buffers.get(name);
  }

  /** A sound's caption, which plays it again when pressed. */
  caption(sound) {
    const content = [icon("note"), h("span", {}, sound.caption)];
    return button(".sound-caption", content, () => this.play(sound), { "aria-label": say("story-play-sound", sound) });
  }

  muteButton() {
    return drawMute(iconButton("sound", say("story-mute"), () => this.#toggleMute(), { "data-mute": true }));
  }

  #toggleMute() {
    rememberMuted(!isMuted());
    document.querySelectorAll("[data-mute]").forEach(drawMute);
    this.stop();
    this.#restartLoop();
  }

  async #decode(name) {
    try {
      const response = await fetch(address(`sounds/${encodeURIComponent(name)}`));
      return await this.#context.decodeAudioData(await response.arrayBuffer());
    } catch {
      this.#buffers.delete(name);
      return null;
    }
  }

  #start(buffer, when) {
    if (isMuted() || document.hidden || this.#signal.aborted) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.addEventListener("ended", () => this.#playing.delete(source));
    this.#playing.add(source);
    source.start(when);
  }

  #wake() {
    (document.hidden ? this.#context?.suspend() : this.#context?.resume())?.catch(staySilent);
    if (!this.#context) this.#restartLoop();
  }

  async #restartLoop() {
    if (this.#loop) {
      this.#loop.volume.gain.setTargetAtTime(0, this.#context.currentTime, AMBIENCE_FADE_SECONDS / 4);
      this.#loop.source.stop(this.#context.currentTime + AMBIENCE_FADE_SECONDS);
      this.#loop = null;
    }
    const sound = this.#ambience;
    const buffer = sound && (await this.load(sound));
    if (!buffer || sound !== this.#ambience || this.#loop || isMuted() || this.#signal.aborted) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer, loop: true });
    const volume = new GainNode(this.#context, { gain: 0 });
    volume.gain.setTargetAtTime(AMBIENCE_VOLUME, this.#context.currentTime, AMBIENCE_FADE_SECONDS);
    source.connect(volume).connect(this.#context.destination);
    source.start();
    this.#loop = { source, volume };
  }
}

/** With no sound card a context never changes its state, and Firefox rejects the request once the page has gone. */
function staySilent() {}

function drawMute(element) {
  element.setAttribute("aria-pressed", isMuted());
  return fill(element, icon(isMuted() ? "muted" : "sound"));
}
