// The speaker: an oscillator for each of the board's voices.

const LOUDNESS = 0.12;
// Long enough not to click.
const FADE_SECONDS = 0.003;
const HARMONICS = 48;

/**
 * One cycle of a stepped wave, as its harmonics.
 * @param {AudioContext} context
 * @param {number[]} samples Signed, of 16 bits.
 */
function wave(context, samples) {
  const real = new Float32Array(HARMONICS);
  const imag = new Float32Array(HARMONICS);
  for (let harmonic = 1; harmonic < HARMONICS; harmonic++) {
    const step = (2 * Math.PI * harmonic) / samples.length;
    samples.forEach((sample, at) => {
      const size = sample / 32768 / (Math.PI * harmonic);
      real[harmonic] += size * (Math.sin(step * (at + 1)) - Math.sin(step * at));
      imag[harmonic] += size * (Math.cos(step * at) - Math.cos(step * (at + 1)));
    });
  }
  return new PeriodicWave(context, { real, imag, disableNormalization: true });
}

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{source: OscillatorNode, volume: GainNode, shape: string}[]} */
  #voices = [];

  /** A browser allows sound only once something has been pressed. */
  wake() {
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") void this.#context.resume();
  }

  silence() {
    this.#voices.forEach((_, number) => this.tone(number, 0, 0, ""));
  }

  /**
   * @param {number} number
   * @param {number} hertz
   * @param {number} level From 0 to 1.
   * @param {string} shape A cycle's samples as JSON, or nothing for a square.
   */
  tone(number, hertz, level, shape) {
    const context = this.#context;
    if (!context) return;
    if (!this.#voices[number]) {
      const source = new OscillatorNode(context, { type: "square" });
      const volume = new GainNode(context, { gain: 0 });
      source.connect(volume).connect(context.destination);
      source.start();
      this.#voices[number] = { source, volume, shape: "" };
    }
    const voice = this.#voices[number];
    if (level) {
      voice.source.frequency.value = hertz;
      if (shape !== voice.shape) {
        voice.shape = shape;
        if (shape) voice.source.setPeriodicWave(wave(context, JSON.parse(shape)));
        else voice.source.type = "square";
      }
    }
    voice.volume.gain.setTargetAtTime(level * LOUDNESS, context.currentTime, FADE_SECONDS);
  }
}
