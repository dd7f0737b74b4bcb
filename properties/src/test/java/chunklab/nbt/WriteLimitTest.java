package chunklab.nbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import org.junit.jupiter.api.Test;

class WriteLimitTest {
    /** A root with one list, of elements that each take one byte. */
    private static CompoundTag ofTags(int count) {
        return new CompoundTag().put("", ListTag.of(Collections.nCopies(count, new Tag.ByteTag((byte) 0))));
    }

    @Test
    void nbtIsWrittenUpToTheVeryLimitOfReadingAndNoFurther() throws NbtException {
        int emptyKey = 64;
        int most = (Nbt.MAX_TREE_BYTES - Nbt.write(ofTags(0)).length - NbtCursor.TAG_BYTES - emptyKey)
                / (1 + NbtCursor.TAG_BYTES);
        byte[] nbt = Nbt.write(ofTags(most));
        assertThat(Nbt.lengthOf(nbt, nbt.length)).isEqualTo(nbt.length);
        assertThatThrownBy(() -> Nbt.write(ofTags(most + 1)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasCauseInstanceOf(NbtException.class);
    }
}
