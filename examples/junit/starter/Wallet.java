public class Wallet {
    /** Returns how many cents the wallet holds. */
    public int balance() {
        throw new UnsupportedOperationException();
    }

    /** Puts this many cents in. */
    public void add(int amount) {
        throw new UnsupportedOperationException();
    }

    /** Takes this many cents out if the wallet holds them, and says whether it did. */
    public boolean spend(int amount) {
        throw new UnsupportedOperationException();
    }
}
