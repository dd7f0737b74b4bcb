package chunklab.conform;

import java.nio.file.Path;
import java.util.Base64;

/**
 * One line to the driver, and its answer in short.
 *
 * @param request a close counts as the flush that it is
 * @param words the line without its NBT or folder
 */
record Exchange(DriverRequest request, String words, String answer, boolean accepted) {
    static String line(DriverRequest request, String words, Path workspace) {
        if (request instanceof DriverRequest.Write write) {
            return words + " " + Base64.getEncoder().encodeToString(write.content().nbt);
        }
        return request instanceof DriverRequest.Open open ? words + " " + workspace.resolve(open.folder()) : words;
    }

    String told() {
        String detail = "";
        if (request instanceof DriverRequest.Write write) {
            detail = " " + write.content().withSize();
        } else if (request instanceof DriverRequest.Open open) {
            GameFolder files = open.files();
            detail = " " + open.folder() + (files == null ? "" : " (" + files.summary() + ")");
        }
        return words + detail + " -> " + answer;
    }
}
