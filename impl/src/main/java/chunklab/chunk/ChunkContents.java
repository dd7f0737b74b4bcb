package chunklab.chunk;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import java.util.List;
import java.util.Map;

/** All that a chunk saves. A proto chunk, the full chunk made from it and its imposter share one of these. */
final class ChunkContents {
    final ChunkPos pos;
    final Sections sections;

    volatile ChunkStatus status = ChunkStatus.EMPTY;
    volatile boolean lightCorrect;
    volatile boolean unsaved;

    // Replaced and never changed, so neighbours and copies may share them.
    volatile Map<String, CompoundTag> starts = Map.of();
    volatile Map<String, List<ChunkPos>> references = Map.of();
    volatile List<CompoundTag> entities = List.of();

    /** The tag that this was read from, less what is modelled here: block entities, ticks and so on, written back. */
    final CompoundTag otherTags;

    /** Sections outside the world's height, which hold only light. */
    final List<CompoundTag> lightOnlySections;

    ChunkContents(ChunkPos pos, Sections sections, CompoundTag otherTags, List<CompoundTag> lightOnlySections) {
        this.pos = pos;
        this.sections = sections;
        this.otherTags = otherTags;
        this.lightOnlySections = lightOnlySections;
    }

    static ChunkContents empty(ChunkPos pos) {
        return new ChunkContents(pos, overworldSections(), new CompoundTag(), List.of());
    }

    static Sections overworldSections() {
        return new Sections(-4, 24);
    }

    ChunkContents copy() {
        ChunkContents copy = new ChunkContents(pos, sections.copy(), otherTags, lightOnlySections);
        copy.status = status;
        copy.lightCorrect = lightCorrect;
        copy.starts = starts;
        copy.references = references;
        copy.entities = entities;
        return copy;
    }
}
