package chunklab.grid;

import chunklab.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** One value for every chunk within a radius of a centre. */
@Internal
public final class Square<T> {
    private final ChunkPos centre;
    private final int radius;
    private final List<T> values;

    /** Fills the square row by row; {@code valueAt} takes a {@link ChunkPos#key()}. */
    public Square(ChunkPos centre, int radius, LongFunction<T> valueAt) {
        this.centre = centre;
        this.radius = radius;
        this.values = new ArrayList<>((2 * radius + 1) * (2 * radius + 1));
        for (int z = centre.z() - radius; z <= centre.z() + radius; z++) {
            for (int x = centre.x() - radius; x <= centre.x() + radius; x++) {
                values.add(valueAt.apply(ChunkPos.key(x, z)));
            }
        }
    }

    public T get(int x, int z) {
        int side = 2 * radius + 1;
        return values.get(Objects.checkIndex(z - centre.z() + radius, side) * side
                + Objects.checkIndex(x - centre.x() + radius, side));
    }

    public void forEach(Consumer<T> action) {
        values.forEach(action);
    }
}
