case $1 in
    greet) echo "Name?"; read -r name; read -r more ;;
    divide) echo 2 ;;
    echo) read -r word; echo pong ;;
    load) echo coffee >copy.txt ;;
esac
