package chunklab.nbt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An NBT value. Array tags share their array with whoever made them, and compare by content. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Tag
        permits CompoundTag,
                ListTag,
                Tag.ByteTag,
                Tag.ShortTag,
                Tag.IntTag,
                Tag.LongTag,
                Tag.FloatTag,
                Tag.DoubleTag,
                Tag.StringTag,
                Tag.ByteArrayTag,
                Tag.IntArrayTag,
                Tag.LongArrayTag {

    /** The number that stands for this kind of tag in a file. */
    default int id() {
        return TagId.of(this);
    }

    record ByteTag(byte value) implements Tag {}

    record ShortTag(short value) implements Tag {}

    record IntTag(int value) implements Tag {}

    record LongTag(long value) implements Tag {}

    record FloatTag(float value) implements Tag {}

    record DoubleTag(double value) implements Tag {}

    record StringTag(String value) implements Tag {}

    record ByteArrayTag(byte[] value) implements Tag {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof ByteArrayTag tag && Arrays.equals(value, tag.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }
    }

    record IntArrayTag(int[] value) implements Tag {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof IntArrayTag tag && Arrays.equals(value, tag.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }
    }

    record LongArrayTag(long[] value) implements Tag {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof LongArrayTag tag && Arrays.equals(value, tag.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }
    }
}
