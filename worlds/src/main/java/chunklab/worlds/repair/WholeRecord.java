package chunklab.worlds.repair;

import chunklab.Internal;
import chunklab.region.Compression;
import chunklab.region.RecordedPosition;

/**
 * A record that decodes to whole NBT, whether or not an entry lists it.
 *
 * @param sectors 1 if its length is lost
 * @param framed whether the length and the compression id before its stream are right
 */
@Internal
public record WholeRecord(
        RecordedPosition says, Compression compression, int firstSector, int sectors, boolean framed) {}
