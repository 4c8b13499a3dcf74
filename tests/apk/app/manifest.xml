<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.shop" android:versionCode="1">
  <application android:label="@string/name">
    <activity android:name=".Cart">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Checkout" android:label="Checkout" />
    <activity android:name=".Help" android:label="Help" />
    <activity android:name=".Orders" android:label="Orders" />
  </application>
</manifest>
