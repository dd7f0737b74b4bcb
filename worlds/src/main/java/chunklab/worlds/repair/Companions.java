package chunklab.worlds.repair;

import static java.util.Objects.requireNonNullElse;

import chunklab.nbt.CompoundTag;
import chunklab.store.LevelDat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The entities that are saved with a player and in no chunk: a mount with its passengers, and parrots on a shoulder. */
final class Companions {
    /** Before 26.1, and from then. */
    static final List<String> PLAYERS_FOLDERS = List.of("playerdata", "players/data");

    private Companions() {}

    static List<UUID> in(Path world) {
        List<UUID> ids = new ArrayList<>();
        for (String folder : PLAYERS_FOLDERS) {
            File[] players = world.resolve(folder).toFile().listFiles((any, name) -> name.endsWith(".dat"));
            for (File player : requireNonNullElse(players, new File[0])) {
                of(player.toPath()).forEach(entity -> SavedEntities.idOf(entity).ifPresent(ids::add));
            }
        }
        return ids;
    }

    private static List<CompoundTag> of(Path file) {
        try {
            CompoundTag player = LevelDat.gzippedNbt(file);
            return SavedEntities.withPassengers(Stream.of(
                            player.getCompound("RootVehicle").flatMap(vehicle -> vehicle.getCompound("Entity")),
                            player.getCompound("ShoulderEntityLeft"),
                            player.getCompound("ShoulderEntityRight"))
                    .flatMap(Optional::stream)
                    .toList());
        } catch (IOException doesNotLoad) {
            return List.of();
        }
    }
}
