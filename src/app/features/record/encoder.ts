// Loaded on demand. Naming the parts that are used keeps the rest of the library out of the build.
export {
  AudioSample,
  AudioSampleSource,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  StreamTarget,
  WebMOutputFormat,
} from "mediabunny";
