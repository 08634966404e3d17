<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="sheds" tilewidth="10" tileheight="10" tilecount="24" columns="4">
 <image source="../sheds.png" width="40" height="60"/>
</tileset>
