package markwell.probe;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Arrays;

/** What a throw-away copy calls at each statement. mod.rs describes the switch and the log. */
public final class Probe {
    /** The number of the edit that is switched on. */
    public static int mwEdit;

    private static int mode;
    private static long steps;
    private static long most;
    private static long[] counts = new long[0];
    private static boolean[] seen = new boolean[0];

    static {
        try (FileInputStream file = new FileInputStream(".markwell-switch")) {
            byte[] bytes = new byte[64];
            String[] words = new String(bytes, 0, file.read(bytes), "UTF-8").split(" ");
            mwEdit = Integer.parseInt(words[0]);
            mode = Integer.parseInt(words[1]);
            most = Long.parseLong(words[2]);
        } catch (IOException missing) {
            // With no switch, the copy does what the program does.
        }
    }

    private Probe() {}

    private static void mwLog(String lines) {
        String path = System.getenv("TMPDIR") + "/.instruments.log";
        try (FileOutputStream log = new FileOutputStream(path, true)) {
            log.write(lines.getBytes("UTF-8"));
        } catch (IOException lost) {
            // A run without a log shows nothing.
        }
    }

    /** Counts one step. It is always false, which the compiler cannot know. */
    public static boolean mwAt(int site) {
        if (++steps == most) {
            mwLog("x 0 0\n");
            System.exit(97);
        }
        if (mode == 1) {
            mwTrace(site);
        }
        return false;
    }

    private static void mwTrace(int site) {
        if (site >= seen.length) {
            seen = Arrays.copyOf(seen, 2 * site + 1);
            counts = Arrays.copyOf(counts, seen.length);
        }
        if (!seen[site]) {
            seen[site] = true;
            mwLog("c " + site + " 0\n");
        }
        counts[site]++;
        if (steps >= 1024 && Long.bitCount(steps) == 1) {
            StringBuilder lines = new StringBuilder();
            for (int each = 0; each < counts.length; each++) {
                lines.append(counts[each] > 0 ? "w " + each + " " + counts[each] + "\n" : "");
            }
            Arrays.fill(counts, 0);
            mwLog(lines + "s " + steps + " 0\n");
        }
    }

    /** Shows in the output where a print begins or ends. */
    public static void mwMark(int site) {
        if (mode == 2) {
            System.out.print("\u0001" + site + "\u0002");
        }
    }

    /** Lets a choice between expressions stand where only a statement may. */
    public static void mwUse(Object value) {}
}
