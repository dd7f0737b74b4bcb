package chunklab.worlds.find;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.NbtScan;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.store.StoreFolder;
import java.io.IOException;

/**
 * Tells a folder of region files that holds no world, such as Orebfuscator's cache, from a store that is damaged. Damage
 * breaks streams. It does not leave whole streams of something else.
 */
final class PluginCache {
    /** A chunk of any store and version has one of these. */
    private static final NbtScan KEYS_OF_CHUNKS =
            NbtScan.of("xPos", "Status", "status", "sections#", "Level.xPos", "Position", "Entities#", "Sections#");

    private enum Content {
        CHUNK,
        SOMETHING_ELSE,
        NOT_KNOWN
    }

    private PluginCache() {}

    /** Whether most records are something else, and not one is a chunk. In a real store it stops at the first. */
    static boolean isOne(StoreFolder store) throws IOException {
        long lead = 0;
        for (RegionPos region : store.regions()) {
            try (RegionFile file = RegionFile.open(store.path().resolve(region.fileName()))) {
                for (ChunkPos chunk : file.chunks()) {
                    Content content = contentOf(file, chunk);
                    if (content == Content.CHUNK) {
                        return false;
                    }
                    lead += content == Content.SOMETHING_ELSE ? 1 : -1;
                }
            } catch (IOException unreadable) {
                // It may hold anything, and a survey names it.
                return false;
            }
        }
        return lead > 0;
    }

    private static Content contentOf(RegionFile file, ChunkPos chunk) throws IOException {
        try {
            return file.read(chunk, PluginCache::contentOf).orElse(Content.NOT_KNOWN);
        } catch (DamagedChunkException damage) {
            return damage.fault() == Fault.UNKNOWN_COMPRESSION ? Content.SOMETHING_ELSE : Content.NOT_KNOWN;
        }
    }

    /** NBT begins with the id of a compound and an empty name. */
    private static Content contentOf(byte[] bytes, int length) throws IOException {
        if (length < 3 || bytes[0] != 10 || bytes[1] != 0 || bytes[2] != 0) {
            return Content.SOMETHING_ELSE;
        }
        return KEYS_OF_CHUNKS.read(bytes, length).size() > 0 ? Content.CHUNK : Content.SOMETHING_ELSE;
    }
}
