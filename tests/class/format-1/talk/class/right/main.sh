case $1 in
    greet) echo "Name?"; read -r name; echo "Hello, $name" ;;
    divide) echo 5 ;;
    echo) read -r word; echo "$word" ;;
    load) cat order.txt >copy.txt ;;
esac
