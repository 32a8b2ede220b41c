package markwell.tests;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The journal of a run of JUnit tests. */
public final class Journal {
    private static final int MOST_CHARACTERS = 20_000;
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static FileOutputStream file;
    private static int begun;

    private Journal() {}

    /** Opens the journal, and returns the tests to run. With none, all of them run. */
    static Set<String> open() throws IOException {
        file = new FileOutputStream(System.getenv("MARKWELL_JOURNAL"), true);
        String listed = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        Set<String> wanted = new LinkedHashSet<>(Arrays.asList(listed.split("\u001e")));
        wanted.remove("");
        return wanted;
    }

    /** A thread that a test left running must not hold up the end. */
    static void close() {
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    static String clean(String text) {
        String start = text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
        return start.replace('\u001d', '?').replace('\u001e', '?').replace('\u001f', '?');
    }

    /** Adds one entry. Each field is a key, an equals sign and a value. */
    static synchronized void write(String kind, String... fields) {
        StringBuilder entry = new StringBuilder(kind);
        for (String field : fields) {
            entry.append('\u001f').append(clean(field));
        }
        entry.append(kind.equals("test") ? '\u001d' : '\u001e');
        try {
            file.write(entry.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static void begin(String id, String name, String description, Annotation[] marks) {
        List<String> fields = new ArrayList<>(List.of("id=" + id, "name=" + name));
        fields.add("description=" + description);
        for (Annotation mark : marks) {
            if (mark.annotationType().getSimpleName().equals("GradedTest")) {
                fields.addAll(readGraded(mark));
            }
        }
        try {
            System.out.flush();
            STDOUT.write(0x1e);
        } catch (IOException closed) {
            // The mark only tells which test printed what.
        }
        begun++;
        write("test", fields.toArray(new String[0]));
    }

    /** Each course has its own copy of Gradescope's annotation. */
    private static List<String> readGraded(Annotation mark) {
        String[][] keys = {
            {"name", "description"}, {"max_score", "weight"}, {"points", "weight"}, {"visibility", "visibility"},
        };
        List<String> fields = new ArrayList<>();
        for (String[] key : keys) {
            try {
                Method element = mark.annotationType().getMethod(key[0]);
                element.setAccessible(true);
                Object value = element.invoke(mark);
                if (!key[0].equals("name") || !value.equals(element.getDefaultValue())) {
                    fields.add(key[1] + "=" + value);
                }
            } catch (ReflectiveOperationException absent) {
                // No version of the annotation has all of these.
            }
        }
        return fields;
    }

    /** Records why the test or class that is running has failed. */
    static void fail(Throwable error, String... values) {
        StringWriter trace = new StringWriter().append("Exception in thread \"main\" ");
        // An endless recursion would fill the entry before its cause is reached.
        for (Throwable each : new Throwable[] {error, error.getCause()}) {
            if (each != null && each.getStackTrace().length > 40) {
                each.setStackTrace(Arrays.copyOf(each.getStackTrace(), 40));
            }
        }
        error.printStackTrace(new PrintWriter(trace));
        String type = error.getClass().getSimpleName();
        boolean isLate = type.equals("TestTimedOutException") || type.equals("TimeoutException");
        // JUnit's own timeout goes by the wall clock, so a later test gets a second try in a new run.
        if (isLate && begun > 1) {
            close();
        }
        List<String> fields = new ArrayList<>(Arrays.asList(values));
        fields.add(error instanceof AssertionError || isLate ? "status=failed" : "status=threw");
        fields.add("message=" + (error.getMessage() == null ? "" : error.getMessage()));
        fields.add("trace=" + trace);
        write("fail", fields.toArray(new String[0]));
    }

    /**
     * Stands for the body of a method that does not compile with the student's code.
     *
     * @param index which of those methods it is
     * @return the error for the method to throw
     */
    public static Error uncompiled(int index) {
        write("fail", "status=cut", "message=" + index);
        return new Error("this test does not compile");
    }
}
