package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.nbt.CompoundTag;
import chunklab.region.RecordedPosition;
import chunklab.store.StoreFolder;
import java.util.Optional;

/** The store that a record looks like one of, by the key in which each store says where it is. */
@Internal
public record RecordShape(Optional<StoreFolder.Kind> store) {
    /** @param fields at least the {@link RecordedPosition#FIELDS} */
    public static RecordShape of(RecordedPosition says, CompoundTag fields) {
        if (says.terrain()) {
            return new RecordShape(Optional.of(StoreFolder.Kind.CHUNKS));
        } else if (fields.get("Position") != null) {
            return new RecordShape(Optional.of(StoreFolder.Kind.ENTITIES));
        }
        return new RecordShape(fields.getCompound("Sections").map(sections -> StoreFolder.Kind.POI));
    }

    /** A folder that is not named as the game's may be a copy of any store. */
    public boolean belongsIn(StoreFolder folder) {
        return store.orElse(folder.kind()) == folder.kind()
                || !folder.path().endsWith(folder.kind().folderName());
    }
}
