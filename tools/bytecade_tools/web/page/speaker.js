// The speaker: an oscillator for each of the board's voices.

/** @typedef {[hertz: number, level: number]} Tone */

const LOUDNESS = 0.12;
// Long enough not to click.
const FADE_SECONDS = 0.003;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{source: OscillatorNode, volume: GainNode, tone: Tone}[]} */
  #voices = [];

  /** A browser allows sound only once something has been pressed. */
  wake() {
    /** @type {Navigator & {audioSession?: {type: string}}} */
    const { audioSession } = navigator;
    // An iPhone counts any other kind as a ringer's, which its switch silences.
    if (audioSession) audioSession.type = "playback";
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /** @param {Tone[]} tones One for each voice. With none, it is silent. */
  play(tones) {
    for (let number = 0; number < Math.max(tones.length, this.#voices.length); number++) {
      const [hertz, level] = tones[number] ?? [0, 0];
      this.#tone(number, level && hertz, level);
    }
  }

  /**
   * @param {number} number
   * @param {number} hertz
   * @param {number} level From 0 to 1.
   */
  #tone(number, hertz, level) {
    const context = this.#context;
    if (!context) return;
    if (!this.#voices[number]) {
      const source = new OscillatorNode(context, { type: "square" });
      const volume = new GainNode(context, { gain: 0 });
      source.connect(volume).connect(context.destination);
      source.start();
      this.#voices[number] = { source, volume, tone: [0, 0] };
    }
    const voice = this.#voices[number];
    if (voice.tone[0] === hertz && voice.tone[1] === level) return;
    voice.tone = [hertz, level];
    if (level) voice.source.frequency.value = hertz;
    voice.volume.gain.setTargetAtTime(level * LOUDNESS, context.currentTime, FADE_SECONDS);
  }
}
