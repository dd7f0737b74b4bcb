package chunklab.tune;

import chunklab.reports.Measurement;
import java.util.List;

/** What a server's one IO lane was measured to take, under each choice of settings. */
record IoLane(ServerKind kind, List<Measurement> measurements) {
    /** The game compresses on the lane. Paper and C2ME do not, and leave it only the write. */
    Measurement saving(String compression, boolean sync) {
        String writes = sync ? "sync" : "unsynced";
        return kind.isParallel() || compression.equals("none")
                ? Measurement.find(measurements, "Write.chunks", "writes", writes, "pattern", "128-in-one-region")
                : Measurement.find(measurements, "Save.chunks", "policy", writes + " " + compression);
    }

    Measurement compressing(String compression) {
        return Measurement.find(measurements, "Codec.compress", "codec", compression);
    }
}
