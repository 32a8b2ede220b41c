package markwell.call;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Makes one call, and reports what came of it in a file.
 * It is compiled with each submission, so it keeps to Java 8, and to what a warm JVM allows.
 */
public final class Driver {
    private static final File CHANNEL = new File(".markwell-call");
    private static final int MOST_DEPTH = 100;
    private static boolean isCalling;

    private final StringBuilder text = new StringBuilder();
    /** The containers that are being written, outermost first. */
    private final List<Object> around = new ArrayList<>();

    private Driver() {}

    /** A call's class says with this that its setup is over. */
    public static void begin() {
        isCalling = true;
    }

    /** The request is the name of the call's class. */
    public static void main(String[] unused) throws IOException, ReflectiveOperationException {
        byte[] request = new byte[(int) CHANNEL.length()];
        try (RandomAccessFile channel = new RandomAccessFile(CHANNEL, "r")) {
            channel.readFully(request);
        }
        CHANNEL.delete();
        Object value;
        try {
            value = Class.forName(new String(request, "UTF-8")).getMethod("markwellCall").invoke(null);
        } catch (InvocationTargetException wrapper) {
            fail(wrapper.getCause());
            return;
        }
        isCalling = false;
        // What toString prints is not the call's.
        System.out.flush();
        System.setOut(new PrintStream(new ByteArrayOutputStream()));
        Driver writer = new Driver();
        try {
            writer.write(value);
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
        report("returned\n" + writer.text);
        System.exit(0);
    }

    private static void report(String lines) throws IOException {
        try (OutputStream channel = new FileOutputStream(CHANNEL)) {
            channel.write((lines + "\nend\n").getBytes("UTF-8"));
        }
    }

    private static void fail(Throwable thrown) throws IOException {
        StringBuilder lines = new StringBuilder("failed\n");
        // A class that cannot be loaded or set up has thrown nothing in answer to the call.
        if (isCalling && !(thrown instanceof LinkageError)) {
            lines = new StringBuilder("raised\n");
            for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
                lines.append(type.getSimpleName()).append(type == Throwable.class ? '\n' : '\t');
            }
        }
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        report(lines + "Exception in thread \"main\" " + trace);
        System.out.flush();
        // A warm JVM has less stack and heap, and must see these to leave the run to a new one.
        if (thrown instanceof VirtualMachineError) {
            throw (VirtualMachineError) thrown;
        }
        System.exit(0);
    }

    private void write(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Double || value instanceof Float
                || value instanceof Long || value instanceof Integer || value instanceof Short
                || value instanceof Byte || value.getClass() == BigInteger.class
                || value.getClass() == BigDecimal.class) {
            text.append(value);
        } else if (value instanceof String || value instanceof Character) {
            quote(value.toString());
        } else if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null));
        } else if (value instanceof OptionalInt) {
            write(((OptionalInt) value).isPresent() ? (Object) ((OptionalInt) value).getAsInt() : null);
        } else if (value instanceof OptionalLong) {
            write(((OptionalLong) value).isPresent() ? (Object) ((OptionalLong) value).getAsLong() : null);
        } else if (value instanceof OptionalDouble) {
            OptionalDouble number = (OptionalDouble) value;
            write(number.isPresent() ? (Object) number.getAsDouble() : null);
        } else if (isAround(value) || around.size() > MOST_DEPTH) {
            text.append("opaque('a value that holds itself, or is nested too deeply')");
        } else {
            around.add(value);
            writeObject(value);
            around.remove(around.size() - 1);
        }
    }

    private boolean isAround(Object value) {
        for (Object container : around) {
            if (container == value) {
                return true;
            }
        }
        return false;
    }

    private void writeObject(Object value) {
        if (value.getClass().isArray()) {
            text.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index));
                text.append(',');
            }
            text.append(']');
        } else if (value instanceof Set) {
            writeAll("set([", (Set<?>) value, "])");
        } else if (value instanceof Collection) {
            writeAll("[", (Collection<?>) value, "]");
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            writeAll("(", Arrays.<Object>asList(entry.getKey(), entry.getValue()), ")");
        } else if (value instanceof Map) {
            text.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                write(entry.getKey());
                text.append(':');
                write(entry.getValue());
                text.append(',');
            }
            text.append('}');
        } else {
            String printed = String.valueOf(value.toString());
            boolean isAddress = printed.startsWith(value.getClass().getName() + "@");
            text.append(isAddress ? "opaque(" : "object(");
            quote(isAddress ? "an object without a toString" : printed);
            text.append(')');
        }
    }

    private void writeAll(String open, Collection<?> items, String close) {
        text.append(open);
        for (Object item : items) {
            write(item);
            text.append(',');
        }
        text.append(close);
    }

    private void quote(String string) {
        text.append('\'');
        for (int at = 0; at < string.length(); at = string.offsetByCodePoints(at, 1)) {
            int point = string.codePointAt(at);
            if (point < ' ' || point > '~' || point == '\'' || point == '\\') {
                String digits = Integer.toHexString(point);
                text.append("\\U00000000", 0, 10 - digits.length()).append(digits);
            } else {
                text.append((char) point);
            }
        }
        text.append('\'');
    }
}
